import type { ComponentChildren, JSX } from "preact";

interface Props {
  /** The view's answer in a line. On any screen it is in view with the board. */
  summary: ComponentChildren;
  /** The board and its controls, and what a screen reader calls them. */
  stage?: ComponentChildren;
  label: string;
  /** The cards beside those, or on a narrow screen below. */
  children?: ComponentChildren;
  class?: string;
}

/** The parts that every view has. */
export function Layout({ summary, stage, label, children, class: kind }: Props): JSX.Element {
  return (
    <main class={kind}>
      <div class="card summary">{summary}</div>
      <section class="stage" aria-label={label}>
        {stage}
      </section>
      <div class="cards">{children}</div>
    </main>
  );
}
