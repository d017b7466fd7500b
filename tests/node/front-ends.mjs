// Drives one real front end against a server: `node front-ends.mjs NAME URL`. Each line on stdin
// is [action, ...arguments]. Once the run has ended, a line on stdout says what the front end holds.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { format } from "node:util";

const [name, url] = process.argv.slice(2);
const complaints = [];
const complain = (...parts) => void complaints.push(format(...parts));
console.warn = console.error = complain;

/** For an action that starts a run in the background. */
async function ran(isRunning, start) {
  const before = requests;
  await start();
  while (!complaints.length && (requests === before || isRunning())) await sleep(5);
}

let requests = 0;
const { fetch } = globalThis;
globalThis.fetch = (...parts) => fetch(...parts).finally(() => requests++);

async function official(module) {
  const { HttpAgent } = await import(module);
  const agent = new HttpAgent({ url: `${url}/agui`, threadId: "t" });
  const replaying = (...[, { signal }]) => fetch(`${url}/threads/t/events`, { signal });
  let shown = agent;
  const add = (message) => agent.addMessage({ id: crypto.randomUUID(), ...message });
  return {
    async send(content, parameters) {
      add({ role: "user", content });
      await agent.runAgent(parameters);
    },
    answer: (interruptId, payload) =>
      agent.runAgent({ resume: [{ interruptId, status: "resolved", payload }] }),
    async result(toolCallId, content) {
      add({ role: "tool", toolCallId, content });
      await agent.runAgent();
    },
    replay: () => (shown = new HttpAgent({ url, threadId: "t", fetch: replaying })).runAgent(),
    held: () => ({ messages: shown.messages, interrupts: shown.pendingInterrupts }),
  };
}

const frontEnds = {
  async "assistant-ui"() {
    const { HttpAgent } = await import("@ag-ui/client");
    const { ExportedMessageRepository } = await import("@assistant-ui/core");
    const { AssistantRuntimeProvider } = await import("@assistant-ui/core/react");
    const ui = await import("@assistant-ui/react-ag-ui");
    const { createElement } = await import("react");
    const { create } = await import("react-test-renderer");

    const agent = new HttpAgent({ url: `${url}/agui`, threadId: "t" });
    let runtime, interrupts, loaded;
    const history = {
      async load() {
        const response = await fetch(`${url}/threads/t`);
        const stored = response.ok ? ui.fromAgUiMessages((await response.json()).messages) : [];
        loaded = true;
        return ExportedMessageRepository.fromArray(stored);
      },
      async append() {},
    };
    function Questions() {
      interrupts = ui.useAgUiInterrupts();
      return null;
    }
    function App() {
      runtime = ui.useAgUiRuntime({ agent, onError: complain, adapters: { history } });
      return createElement(AssistantRuntimeProvider, { runtime }, createElement(Questions));
    }
    console.error = () => {}; // React calls its test renderer deprecated.
    create(createElement(App));
    console.error = complain;
    const state = () => runtime.thread.getState();
    do await sleep(5);
    while (!interrupts || !loaded || state().isLoading);

    const run = (start) => ran(() => agent.isRunning || state().isRunning, start);
    return {
      look() {},
      send: (text) => run(() => runtime.thread.append(text)),
      // What a tool's `respondToApproval` calls, at any depth.
      decide: (approvalId, response) =>
        run(() =>
          runtime.thread.__internal_threadBinding
            .getState()
            .respondToToolApproval({ approvalId, ...response }),
        ),
      held: () => ({ messages: state().messages, interrupts }),
    };
  },

  async tanstack() {
    const { ChatClient, fetchServerSentEvents } = await import("@tanstack/ai-client");
    const chat = new ChatClient({
      connection: fetchServerSentEvents(`${url}/agui`),
      threadId: "t",
      onError: complain,
    });
    const busy = () => chat.getIsLoading() || chat.getInterruptState().resuming;
    const find = (id) => chat.getInterrupts().find((interrupt) => interrupt.id === id);
    return {
      send: (text) => chat.sendMessage(text),
      answer: (id, payload) => ran(busy, () => find(id).resolveInterrupt(payload)),
      stage: (id, payload) => find(id).resolveInterrupt(payload),
      held: () => ({ messages: chat.getMessages(), interrupts: chat.getInterrupts() }),
    };
  },

  "ag-ui": () => official("@ag-ui/client"),
  "ag-ui-0": () => official("ag-ui-client-0"),
};

const frontEnd = await frontEnds[name]();
for await (const line of createInterface({ input: process.stdin })) {
  const [action, ...values] = JSON.parse(line);
  try {
    await frontEnd[action](...values);
  } catch (error) {
    complain(error);
  }
  await sleep(20); // React renders in a later task.
  process.stdout.write(
    `${JSON.stringify({ ...frontEnd.held(), complaints: complaints.splice(0) })}\n`,
  );
}
process.exit();
