"""The container's health check: ``python -m webapp.health`` fails unless the app answers."""

import os
import sys
from http.client import HTTPConnection

if __name__ == "__main__":
    base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    app = HTTPConnection("127.0.0.1", int(os.environ.get("PORT", 8501)), timeout=20)
    app.request("GET", f"/{base}/_stcore/health" if base else "/_stcore/health")
    sys.exit(app.getresponse().status != 200)
