/** An error whose message is for the reader. It is known by its name, since each bundle has its own copy. */
export class Refusal extends Error {
  name = "Refusal";
}
