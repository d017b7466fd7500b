import { HttpAgent } from "@ag-ui/client";
import { threadActions, type Renderers } from "cuecard";
import { StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

const renderers: Renderers = {
  tools: { find_order: (order) => `${order.item} arrived ${order.status}` },
};

/** The app has its own form and its own agent. cuecard draws the cards and takes approvals. */
function Support() {
  const [agent] = useState(() => new HttpAgent({ url: "/support/agui" }));
  const [actions] = useState(() => threadActions("/support", agent.threadId));
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  useEffect(() => {
    const subscription = agent.subscribe({
      onRunInitialized: () => setBusy(true),
      onRunFinalized: () => setBusy(agent.pendingInterrupts.length > 0),
    });
    return subscription.unsubscribe;
  }, [agent]);

  function send(form: FormData) {
    setProblem("");
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content: String(form.get("text")) });
    agent.runAgent().catch((error: Error) => setProblem(error.message));
  }

  return (
    <>
      <h1>Support</h1>
      <cuecard-cards agent={agent} actions={actions} renderers={renderers} />
      {problem && <p role="alert">{problem}</p>}
      <form action={send}>
        <input name="text" aria-label="Message" placeholder="Refund my lamp" required />
        <button disabled={busy}>Send</button>
      </form>
    </>
  );
}

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <Support />
  </StrictMode>,
);
