import { until } from '@waggle/testing';

export const ADMIN = { username: 'admin', password: 'a long enough password' };

/** Drives the web UI by what a person sees: roles, labels and texts. */
export class Workbench {
  /** Uncaught errors, what the Content-Security-Policy blocked, and requests to other hosts. */
  faults = [];

  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** A window with no cookies but those of `storageState`. `options` are a Playwright context's. */
  static async open(browser, url, options = {}) {
    const context = await browser.newContext({ baseURL: url, locale: 'en-GB', ...options });
    context.setDefaultTimeout(45_000);
    const ui = new Workbench(await context.newPage(), url);
    ui.page.on('pageerror', (error) => ui.faults.push(error.message));
    ui.page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) ui.faults.push(message.text());
    });
    await context.route(
      ({ origin }) => origin !== url,
      (route) => {
        ui.faults.push(`Asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    return ui;
  }

  /** Creates the first admin, and gives the `storageState` that signs other windows in. */
  static async signedIn(browser, stack) {
    const ui = await Workbench.open(browser, stack.url);
    await ui.setUp(stack);
    const state = await ui.page.context().storageState();
    await ui.close();
    return state;
  }

  /** Rejects if the window had a fault. */
  async close() {
    await this.page.context().close();
    if (this.faults.length > 0) throw new Error(`The page failed:\n${this.faults.join('\n')}`);
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  click(name, within) {
    return this.button(name, within).click();
  }

  follow(name, within = this.page) {
    return within.getByRole('link', { name, exact: true }).click();
  }

  /** Waits until the text is on screen. */
  see(text, within = this.page) {
    return within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until the text is nowhere on screen. */
  miss(text, within = this.page) {
    return within.getByText(text).filter({ visible: true }).first().waitFor({ state: 'detached' });
  }

  get composer() {
    return this.page.getByRole('textbox', { name: 'Message', exact: true });
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  get turns() {
    return this.page.getByRole('article');
  }

  get turn() {
    return this.turns.last();
  }

  row(text) {
    return this.page.getByRole('row').filter({ hasText: text });
  }

  field(label, within = this.page) {
    return within.getByLabel(label, { exact: true });
  }

  /** Clicks a button that asks first, and says yes. */
  async confirm(name, within) {
    await this.click(name, within);
    await this.click(name, this.dialog);
  }

  async pickAgent(name) {
    await this.page.getByRole('button', { name: /^Agent: / }).click();
    await this.page.getByRole('menuitemradio', { name }).click();
  }

  /** The card that asks about the call whose arguments hold this text. */
  approval(text) {
    return this.page.getByRole('group').filter({ hasText: text });
  }

  async enter({ username, password }, button) {
    await this.page.getByLabel('Username').fill(username);
    await this.page.getByLabel('Password').fill(password);
    await this.click(button);
  }

  /** Follows the link that the stack printed. */
  async setUp(stack) {
    await this.page.goto(await until(() => stack.logs().match(/http:\S+\/setup#\S+/)?.[0]));
    await this.enter(ADMIN, 'Create account');
    await this.composer.waitFor();
  }

  async attach(name, bytes) {
    const choosing = this.page.waitForEvent('filechooser');
    await this.click('Attach files');
    const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) };
    await (await choosing).setFiles(file);
  }

  /** Waits until the message is a turn of the conversation. */
  async send(text) {
    await this.composer.fill(text);
    await this.composer.press('Enter');
    await this.turn.getByRole('heading', { name: text, exact: true }).waitFor();
  }

  /** Waits until the latest turn has ended, and gives its answer as it reads. */
  async answer() {
    await this.turn.and(this.page.locator('[aria-busy=false]')).waitFor();
    return (await this.turn.locator('> .markdown').allInnerTexts()).join('');
  }

  async ask(text) {
    await this.send(text);
    return this.answer();
  }
}
