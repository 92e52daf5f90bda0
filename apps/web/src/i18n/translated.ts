/** Chinese has only the `_other` plural form. */
type Chinese<English> = {
  [Key in keyof English as Key extends `${string}_one` ? never : Key]: English[Key] extends string
    ? string
    : Chinese<English[Key]>;
};

/** A group of texts in every language. A key that only one language has is a type error. */
export function translated<English>(texts: { en: English; zh: Chinese<NoInfer<English>> }) {
  return texts;
}
