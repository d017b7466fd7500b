/**
 * A button takes no second click of a double click, and no repeat of a held Enter. By then
 * CopilotKit's Send has become Stop, or another row has moved up. cuecard's own elements do this
 * by themselves.
 */

function dropOnButton(event: Event) {
  if (!(event.target instanceof Element && event.target.closest("button"))) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", (event) => event.detail > 1 && dropOnButton(event), true);
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && dropOnButton(event),
  true,
);
