/** Cards for any `CopilotChat`. Wrap it in `CardsProvider`, and pass `cardRenderers` on. */

import { useAgent, useCopilotKit, type Message } from "@copilotkit/react-core/v2";
import { Cards, threadActions } from "cuecard";
import type { AgUiEvent, AnswerEvent, Turn, TurnActions, TurnElement } from "cuecard";
import {
  createContext,
  use,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ReactNode,
  type Ref,
} from "react";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "cuecard-turn": {
        ref: Ref<TurnElement>;
        hideText: boolean;
        sending: boolean;
        actions: TurnActions | undefined;
        "oncuecard-answer"(event: AnswerEvent): void;
      };
    }
  }
}

const Turns = createContext<readonly Turn[]>([]);

/** The event as `POST /agui` would have sent it, if it would have. */
function original(event: any): AgUiEvent | undefined {
  if (event.type === "CUSTOM" && event.name === "cuecard.original") return event.value;
  return event.metadata?.standIn ? undefined : event;
}

export function CardsProvider({ children }: { children: ReactNode }) {
  const { agent } = useAgent({ updates: [] });
  const [turns, setTurns] = useState<readonly Turn[]>([]);
  useEffect(() => {
    let cards = new Cards();
    return agent.subscribe({
      onEvent({ event }) {
        const sent = original(event);
        // CopilotKit empties its messages before it replays a thread.
        if (sent?.type === "MESSAGES_SNAPSHOT" && !sent.messages.length) cards = new Cards();
        else if (sent) cards.feed(sent);
        setTurns([...cards.turns]);
      },
    }).unsubscribe;
  }, [agent]);
  return <Turns value={turns}>{children}</Turns>;
}

function TurnCards({ turn }: { turn: Turn }) {
  const { copilotkit } = useCopilotKit();
  const { agent } = useAgent({ updates: [] });
  const element = useRef<TurnElement>(null);
  const [sending, setSending] = useState(false);
  const { runtimeUrl = "", headers } = copilotkit;
  const actions = useMemo(
    () => threadActions(runtimeUrl.replace(/\/copilotkit\/?$/, ""), agent.threadId, headers),
    [runtimeUrl, agent.threadId, headers],
  );
  // While a run is live, each answer goes out at once. After it, CopilotKit resumes with them all.
  const live = turn.status === "running";
  // A turn changes in place, so React would not pass it on again.
  useEffect(() => void (element.current!.turn = turn), [turn, turn.revision]);

  function answer() {
    const resume = element.current!.answers;
    if (!resume.length || resume.length < turn.interrupts.length) return;
    setSending(true);
    void copilotkit.runAgent({ agent, resume }).finally(() => setSending(false));
  }

  return (
    <cuecard-turn
      ref={element}
      hideText
      actions={live ? actions : undefined}
      sending={sending}
      oncuecard-answer={answer}
    />
  );
}

function AfterMessage({ message, position }: { message: Message; position: string }) {
  const turn = use(Turns).findLast(({ messages }) => messages.at(-1)?.id === message.id);
  return turn && position === "after" ? <TurnCards key={turn.id} turn={turn} /> : null;
}

export const cardRenderers = [{ render: AfterMessage }];
