import { getNamedType, isAbstractType, isLeafType, isRequiredArgument } from 'graphql';

const MAX_DEPTH = 5;

/** Nested fields that need arguments, or false where they are left out. */
const NESTED_ARGUMENTS = {
  'Passage.snippet': () => '(query: "drawer")',
  'Run.step': ({ world, root, variables }) => {
    const ids = [world.private, world.shared].find(({ runId }) => runId === variables.id);
    return root === 'run' && `(id: "${ids.stepId}")`;
  },
};

function argumentsOf(type, field, context) {
  if (!field.args.some(isRequiredArgument)) {
    return field.args.some(({ name }) => name === 'first') ? '(first: 8)' : ' ';
  }
  const given = NESTED_ARGUMENTS[`${type.name}.${field.name}`];
  if (!given) throw new Error(`Say in NESTED_ARGUMENTS how to call ${type.name}.${field.name}.`);
  return given(context);
}

/** Every field below a type, as far as it goes without coming back to a type on the way. */
function selectionOf(wrapped, context, path = []) {
  const type = getNamedType(wrapped);
  if (isLeafType(type)) return '';
  const concrete = isAbstractType(type) ? context.schema.getPossibleTypes(type) : [type];
  const fragments = concrete.map((each) => {
    const fields = Object.values(each.getFields()).flatMap((field) => {
      const inner = getNamedType(field.type);
      const isTooDeep = !isLeafType(inner) && (path.length >= MAX_DEPTH || path.includes(inner));
      const given = !isTooDeep && argumentsOf(each, field, context);
      if (!given) return [];
      const below = selectionOf(inner, context, [...path, type]);
      return `${each.name}_${field.name}: ${field.name}${given}${below}`;
    });
    return `... on ${each.name} { __typename ${fields.join(' ')} }`;
  });
  return `{ ${fragments.join(' ')} }`;
}

/** An operation that calls one root field with these arguments, and selects all that it can. */
export function documentFor(schema, world, kind, field, variables) {
  const given = field.args.filter(({ name }) => name in variables);
  const listed = (format) => (given.length > 0 ? `(${given.map(format).join(', ')})` : '');
  const selection = selectionOf(field.type, { schema, world, root: field.name, variables });
  return `${kind} ${listed(({ name, type }) => `$${name}: ${type}`)} {
    ${field.name}${listed(({ name }) => `${name}: $${name}`)} ${selection}
  }`;
}
