import { useState } from 'react';
import { editOf } from '../../shared/edit.ts';

/** Returns a function that builds a form's request body from the fields changed since the form opened. */
export function useEdit(thing: object = {}) {
  const [shown] = useState(thing);
  return <Fields extends object>(fields: Fields) => editOf(shown, fields);
}
