// A visitor's records in this tab's session storage. The server writes them, and gets them back
// when it asks or when the connection returns, as it may have forgotten the visitor by then.
import { playerSteps } from "./steps.js";

const RECORDS = "shapestrings.record.";
const STEPS = "shapestrings.steps";

function store(name, text) {
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // No room. A record without a version is later said to be gone; an older one would mislead.
    try {
      sessionStorage.setItem(name, "");
    } catch {}
  }
}

function kept(returning) {
  try {
    const records = Object.entries(sessionStorage)
      .filter(([name]) => name.startsWith(RECORDS))
      .map(([name, text]) => [name.slice(RECORDS.length), text]);
    const [path, steps] = sessionStorage.getItem(STEPS)?.split(" ") ?? [];
    return {
      records: Object.fromEntries(records),
      returning,
      steps: playerSteps() || (path === location.pathname ? steps : ""),
    };
  } catch {
    return { records: null };
  }
}

function watch() {
  const tab = { returning: performance.getEntriesByType("navigation")[0]?.type !== "navigate" };
  const app = document.querySelector("[data-testid=stApp]");
  new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") tab.send("kept", kept(tab.returning));
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  addEventListener("pagehide", () => store(STEPS, `${location.pathname} ${playerSteps()}`));
  return tab;
}

export default function mount({ data, setTriggerValue }) {
  const tab = (window.shapestringsTab ??= watch());
  if (data.slot) {
    tab.returning = true;
    store(RECORDS + data.slot, data.record);
    return;
  }
  tab.send = setTriggerValue;
  if (data.question) tab.send("kept", kept(tab.returning));
}
