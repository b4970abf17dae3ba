FROM python:3.12-slim AS build
COPY pyproject.toml README.md /source/
COPY core /source/core
COPY webapp /source/webapp
RUN python -m venv /opt/shapestrings \
    && /opt/shapestrings/bin/pip install --no-cache-dir /source \
    && NUMBA_CACHE_DIR=/opt/shapestrings/kernels /opt/shapestrings/bin/shapestrings prepare \
    && chmod -R a+rX /opt/shapestrings

FROM python:3.12-slim
COPY --from=build /opt/shapestrings /opt/shapestrings
# numba reads only from a cache that it can write to, so the kernels are copied to /dev/shm,
# which stays writable when the root file system is read-only. The workers' socket goes there too.
ENV PATH=/opt/shapestrings/bin:$PATH \
    NUMBA_CACHE_DIR=/dev/shm/kernels \
    TMPDIR=/dev/shm \
    MALLOC_ARENA_MAX=2 \
    ADDRESS=0.0.0.0 \
    PORT=8501
USER 10001:10001
EXPOSE 8501
HEALTHCHECK --start-period=60s CMD ["python", "-m", "webapp.health"]
CMD ["sh", "-c", "cp -rT /opt/shapestrings/kernels \"$NUMBA_CACHE_DIR\" && exec shapestrings serve --address \"$ADDRESS\" --port \"$PORT\""]
