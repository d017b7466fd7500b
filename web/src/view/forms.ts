/** Submitting a form in place, and saying what is wrong with a field. */

export function submitted(event: SubmitEvent): HTMLFormElement {
  event.preventDefault();
  return event.currentTarget as HTMLFormElement;
}

export function refuse(field: HTMLInputElement | HTMLTextAreaElement, why: string) {
  field.setCustomValidity(why);
  field.reportValidity();
}

export function clearErrors(event: Event) {
  const form = event.currentTarget as HTMLFormElement;
  for (const field of form.querySelectorAll<HTMLInputElement>("input, textarea"))
    field.setCustomValidity("");
}
