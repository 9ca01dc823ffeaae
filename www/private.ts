/** Patient values stay out of autofill and away from spelling services. */
export const PRIVATE = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
