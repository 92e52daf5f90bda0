/**
 * What a failure says of a call.
 * - `unsent`: the server did not take it, and a new connection may help.
 * - `refused`: the server answered with an error.
 * - `unknown`: it may have run.
 */
export type Fate = 'unsent' | 'refused' | 'unknown';

/** Its message holds none of the server's secrets. */
export class ServerFailure extends Error {
  constructor(
    readonly fate: Fate,
    message: string,
    /** What a command last wrote to stderr, which only instance admins see. */
    readonly printed?: string,
  ) {
    super(message);
  }

  get forAdmins(): string {
    return this.printed ? `${this.message}\n${this.printed}` : this.message;
  }
}
