// Cmdlets that filter, sort, format and print what comes down the pipeline.
import type { Cmdlet, CmdletCall, Cmdlets } from '../cmdlet-call.ts';
import { evaluate } from '../expressions.ts';
import { isPlainProperty, propertyOf } from '../members.ts';
import { onlyExpression, type Expression } from '../syntax.ts';
import { derivedFrom, NOTHING, someOf, textOf, type Value } from '../values.ts';
import { OBJECTS, TEXT } from './files.ts';

/** A property is a name, a script block, or a table that holds one of those. */
function property(node: Expression, call: CmdletCall): Value {
  const { session, input } = call;
  if (node.type === 'block') return session.repeat(() => session.runBlock(node.body, input));
  const named = (value: Value) => {
    const name = textOf(value);
    // Selecting by a wildcard keeps each property under its own name, where it is checked.
    const isChecked = name !== undefined && (!/[*?[]/.test(name) || call.name !== 'Group-Object');
    if (!isChecked || !isPlainProperty(name)) call.isUnderstood = false;
    return derivedFrom('…', [input]);
  };
  if (node.type !== 'table') return named(evaluate(node, session));
  const values = node.entries.map(({ key, value }) => {
    const block = onlyExpression(value);
    const isExpression = /^e/i.test(textOf(evaluate(key, session)) ?? 'e');
    if (block?.type === 'block') return property(block, call);
    const given = session.maybe(() => session.run([value]));
    if (isExpression && /[*?[]/.test(textOf(given) ?? '')) call.isUnderstood = false;
    return isExpression ? named(given) : NOTHING;
  });
  return derivedFrom('…', values);
}

const properties = (call: CmdletCall) => call.nodes('Property', 'GroupBy').map((node) => property(node, call));

/** One property of each object, by its name. */
function expand(name: string | undefined, call: CmdletCall): Value {
  if (name === undefined || /[*?[]/.test(name)) call.isUnderstood = false;
  return propertyOf(call.input ?? NOTHING, name ?? '', `${call.name} ${name}`, call.session);
}

/** Where a name stands in place of a block, it may be a method's, as in `ForEach-Object Delete`. */
const NOT_A_METHOD =
  /^(\w*Name|Path|Line|LineNumber|Length|Count|Id|Value|Values|Key|Keys|Matches|Groups?|Extension|Source)$/i;

/** Walks arguments that must be script blocks. */
function runBlocks(nodes: Expression[], input: Value | undefined, call: CmdletCall): Value[] {
  const { session } = call;
  if (nodes.some(({ type }) => type !== 'block')) call.isUnderstood = false;
  const run = (node: Expression) =>
    node.type === 'block' ? session.runBlock(node.body, input) : evaluate(node, session);
  return session.repeat(() => nodes.map(run));
}

function measureCommand(call: CmdletCall): Value {
  call.addEffect({ nature: 'free' });
  runBlocks(call.nodes('Expression'), undefined, call);
  return TEXT;
}

function forEachObject(call: CmdletCall): Value {
  const { session, input } = call;
  call.addEffect({ nature: 'free' });
  const nodes = call.nodes('Begin', 'Process', 'End');
  const [only] = nodes;
  if (only && nodes.length === 1 && only.type !== 'block') {
    const name = textOf(evaluate(only, session));
    if (!NOT_A_METHOD.test(name ?? '')) call.isUnderstood = false;
    return expand(name, call);
  }
  // Among several blocks, the first and the last may run without an object.
  const current = nodes.length === 1 && call.has('Process') ? input : undefined;
  const outputs = runBlocks(nodes, current, call);
  const isFullName = nodes.length === 1 && /^\{\s*\$_\.FullName\s*\}$/i.test(only?.source ?? '');
  return isFullName && current ? expand('FullName', call) : derivedFrom('…', outputs);
}

function selectObject(call: CmdletCall): Value {
  const selected = properties(call);
  if (call.has('ExpandProperty')) {
    const expanded = expand(call.text('ExpandProperty'), call);
    return selected.length > 0 ? derivedFrom('…', [expanded, ...selected]) : expanded;
  }
  return call.has('Property', 'ExcludeProperty') ? derivedFrom('…', [call.input, ...selected]) : passesSome(call);
}

const passesSome = ({ input }: CmdletCall) => someOf(input ?? NOTHING);

/** A cmdlet that is given property names. `output` says whether it returns input items, new objects or text. */
const taking = (parameters: string, output: 'some' | 'made' | 'text'): Cmdlet => ({
  parameters,
  blocks: ['Property', 'GroupBy'],
  run(call) {
    const values = properties(call);
    return output === 'some' ? passesSome(call) : output === 'text' ? TEXT : derivedFrom('…', [call.input, ...values]);
  },
});

const printing = (parameters: string): Cmdlet => ({ parameters, run: () => TEXT });

const COMPARISONS = 'EQ NE GT LT GE LE Like NotLike Match NotMatch Contains NotContains In NotIn'
  .split(' ')
  .map((name) => `${name}|I${name} C${name}`)
  .join(' ');
const FORMAT = 'Property=0 InputObject= GroupBy= !View= ShowError DisplayError Force !Expand=';

export const OBJECT_CMDLETS: Cmdlets = {
  'ForEach-Object': {
    parameters: `Process=0... Begin= End= InputObject= !RemainingScripts= !MemberName= !ArgumentList|Args= !Parallel= !AsJob`,
    blocks: ['Begin', 'Process', 'End'],
    run: forEachObject,
  },
  // Its first argument is a script block or a property's name, and both are read as a property is.
  'Where-Object': taking(`Property|FilterScript=0 Value=1 InputObject= ${COMPARISONS} Is IsNot Not`, 'some'),
  'Select-Object': {
    parameters: `Property=0 InputObject= ExcludeProperty= ExpandProperty= Unique CaseInsensitive Last= First= Skip= SkipLast= Wait Index=
      SkipIndex=`,
    blocks: ['Property'],
    run: selectObject,
  },
  'Sort-Object': taking('Property=0 InputObject= Stable Descending Unique Top= Bottom= Culture= CaseSensitive', 'some'),
  'Get-Unique': taking('InputObject= AsString OnType CaseInsensitive', 'some'),
  'Group-Object': taking('Property=0 InputObject= NoElement AsHashTable|AHT AsString Culture= CaseSensitive', 'made'),
  'Measure-Object': taking(
    'Property=0 InputObject= StandardDeviation Sum AllStats Average Maximum Minimum Line Word Character IgnoreWhiteSpace',
    'made',
  ),
  'Compare-Object': {
    parameters:
      'ReferenceObject=0 DifferenceObject=1 SyncWindow= !Property= ExcludeDifferent IncludeEqual PassThru Culture= CaseSensitive',
    run: (call) => derivedFrom('…', [call.input, call.value('ReferenceObject'), call.value('DifferenceObject')]),
  },
  'Format-Table': taking(`${FORMAT} AutoSize RepeatHeader HideTableHeaders Wrap`, 'text'),
  'Format-List': taking(FORMAT, 'text'),
  'Out-String': printing('InputObject= Stream Width= NoNewline'),
  'Out-Null': printing('InputObject='),
  'Out-Host': printing('InputObject= !Paging'),
  'Write-Output': {
    parameters: 'InputObject=0... NoEnumerate',
    run(call) {
      call.looks();
      call.session.addForDenies(['echo', ...(call.input?.items ?? [])]);
      return derivedFrom('…', [call.input]);
    },
  },
  'Write-Host': {
    parameters: 'Object|Msg|Message=0... NoNewline Separator= ForegroundColor= BackgroundColor=',
    // When its output is redirected, the record that it writes holds the original object.
    run: (call) => derivedFrom('…', [call.input, call.value('Object')]),
  },
  'Write-Warning': printing('Message|Msg=0'),
  'Write-Verbose': printing('Message|Msg=0'),
  'Write-Error': { parameters: 'Message|Msg=0 !Exception= !ErrorRecord= !ErrorId=', run: () => OBJECTS },
  'ConvertFrom-Json': printing('InputObject=0 AsHashtable Depth= NoEnumerate DateKind='),
  'ConvertFrom-Csv': printing('InputObject=0 Delimiter=1 UseCulture Header='),
  'ConvertTo-Csv': printing(
    'InputObject=0 Delimiter=1 UseCulture IncludeTypeInformation|ITI NoTypeInformation|NTI QuoteFields|QF= UseQuotes|UQ= NoHeader',
  ),
  'ConvertTo-Json': {
    parameters: 'InputObject=0 Depth= Compress EnumsAsStrings AsArray EscapeHandling=',
    run(call) {
      // In Windows PowerShell, a process's properties include the environment.
      if (call.session.hasListedProcesses && call.input?.kind !== 'data') call.actsAs(['printenv']);
      return TEXT;
    },
  },
  'Get-Date':
    printing(`Date|LastWriteTime=0 UnixTimeSeconds|UnixTime= Year= Month= Day= Hour= Minute= Second= Millisecond=
    DisplayHint= UFormat= Format= AsUTC`),
  'Get-Member': printing('Name=0 InputObject= MemberType|Type= View= Static Force'),
  'Set-StrictMode': printing('Version|v= Off'),
  'Measure-Command': { parameters: 'Expression=0 InputObject=', blocks: ['Expression'], run: measureCommand },
  'Start-Sleep': printing('Seconds=0 Milliseconds|ms= Duration|ts='),
};
