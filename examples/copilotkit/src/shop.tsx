/** What both pages have: a front-end tool, and a list of threads. */

import { useAgent, useFrontendTool, useThreads } from "@copilotkit/react-core/v2";
import "@copilotkit/react-core/v2/styles.css";
import { useEffect, useState } from "react";
import { z } from "zod";
import "./page.css";
import "./repeats";

export const runtimeUrl = "/chat/copilotkit";

/** For a server with `auth`. Your own sign-in would put the token there. */
const token = sessionStorage.getItem("token");
export const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};

export function useOrderTool() {
  useFrontendTool({
    name: "highlight_order",
    description: "Show an order to the user.",
    parameters: z.object({ number: z.number() }),
    reconnectBehavior: "resume-pending", // Or a turn that asks for it after a reload would wait.
    handler: async ({ number }) => (document.title = `Order ${number}`),
  });
}

/** The open thread is in the address, so that a reload finds it. */
export function useThreadId() {
  const [id, setId] = useState(
    () => new URLSearchParams(location.search).get("thread") ?? crypto.randomUUID(),
  );
  useEffect(() => history.replaceState(null, "", `?${new URLSearchParams({ thread: id })}`), [id]);
  return [id, setId] as const;
}

export function Threads({ current, open }: { current: string; open(id: string): void }) {
  const { threads, renameThread, deleteThread, refetchThreads } = useThreads({
    agentId: "default",
  });
  const { agent } = useAgent({ updates: [] });
  useEffect(
    () => agent.subscribe({ onRunFinalized: () => refetchThreads() }).unsubscribe,
    [agent, refetchThreads],
  );

  async function rename(id: string) {
    const name = prompt("New name");
    if (name) await renameThread(id, name);
  }

  async function remove(id: string) {
    await deleteThread(id);
    if (id === current) open(crypto.randomUUID());
  }

  return (
    <nav aria-label="Chats">
      <button onClick={() => open(crypto.randomUUID())}>New chat</button>
      {threads.map(({ id, name }) => (
        <div key={id}>
          <button aria-current={id === current} onClick={() => open(id)}>
            {name}
          </button>
          <button aria-label={`Rename ${name}`} onClick={() => rename(id)}>
            ✎
          </button>
          <button aria-label={`Delete ${name}`} onClick={() => remove(id)}>
            ×
          </button>
        </div>
      ))}
    </nav>
  );
}
