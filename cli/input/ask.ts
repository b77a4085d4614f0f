import { createInterface } from "node:readline/promises";

/** Asks at the terminal. Anything but a yes is a no. */
export async function saysYes(question: string): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await prompt.question(`\n${question} [y/N] `).catch(() => "");
  prompt.close();
  return /^y/i.test(answer.trim());
}
