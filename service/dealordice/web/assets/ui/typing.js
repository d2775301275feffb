// @ts-check
// Carries what is in a page's fields over to the same page in another language.

/** Notes every field, and gives a function that fills them in again once the page has been built anew. */
export function noteTyping() {
  const noted = fields().map(({ name, type, value, checked }) => ({ name, type, value, checked }));
  return () => {
    // One choice can add or remove later fields, so they are looked up afresh each time.
    for (const [place, { name, type, value, checked }] of noted.entries()) {
      const field = fields()[place];
      if (field?.name !== name || field.type !== type) return;
      if (field.value === value && field.checked === checked) continue;
      Object.assign(field, { value, checked });
      for (const event of ["input", "change"]) field.dispatchEvent(new Event(event, { bubbles: true }));
    }
  };
}

function fields() {
  const found = document.querySelectorAll("main :is(input:not([type=file]), select, textarea)");
  return /** @type {HTMLInputElement[]} */ ([...found]);
}
