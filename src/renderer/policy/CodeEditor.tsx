import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { EditorView, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { minimalSetup } from 'codemirror';
import { useEffect, useEffectEvent, useRef } from 'react';

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--accent)' },
  { tag: [tags.string, tags.regexp], color: 'var(--allow)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--ask)' },
  { tag: tags.comment, color: 'var(--text-muted)' },
]);

interface Props {
  label: string;
  /** Shown while it is empty. */
  hint: string;
  value: string;
  onChange: (value: string) => void;
}

/** Tab is left unbound, so that the keyboard can leave the editor. */
export default function CodeEditor({ label, hint, value, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latestValue = useEffectEvent(() => value);
  const report = useEffectEvent((text: string) => text !== value && onChange(text));

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: latestValue(),
      extensions: [
        minimalSetup,
        lineNumbers(),
        bracketMatching(),
        indentOnInput(),
        javascript(),
        syntaxHighlighting(COLOURS),
        placeholder(hint),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, hint]);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== value)
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: value } });
  }, [value]);

  return <div ref={parent} className="code-editor" />;
}
