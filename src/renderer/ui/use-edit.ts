import { useState } from 'react';
import { editOf } from '../../shared/edit.ts';

/** Gives the function that makes a form's body, against the thing as it was when the form opened. */
export function useEdit(thing: object = {}) {
  const [shown] = useState(thing);
  return <Fields extends object>(fields: Fields) => editOf(shown, fields);
}
