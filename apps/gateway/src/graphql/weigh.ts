import {
  getNamedType,
  getNullableType,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';

export interface Weight {
  depth: number;
  cost: number;
}

type Field = GraphQLField<unknown, unknown>;
type Type = GraphQLNamedType | null | undefined;

/** Root fields and pages each take a query of the database. Other fields cost 1. */
const ROOT_COST = 1000;
const PAGE_COST = 100;
/** For a list whose length no `first` bounds. */
const ASSUMED_LENGTH = 5;

const NOTHING: Weight = { depth: 0, cost: 0 };

function fieldOf(parent: Type, name: string): Field | undefined {
  if (name === '__schema') return SchemaMetaFieldDef;
  if (name === '__type') return TypeMetaFieldDef;
  return isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[name] : undefined;
}

/** Estimates the work of an operation in a valid document, in time linear in the document. */
export function weigh(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  givenVariables: Record<string, unknown>,
): Weight {
  const root = schema.getRootType(operation.operation);
  const fragments = new Map(
    document.definitions
      .filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION)
      .map((fragment) => [fragment.name.value, fragment]),
  );
  const variables = { ...givenVariables };
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    if (defaultValue) variables[variable.name.value] ??= valueFromASTUntyped(defaultValue);
  }
  const knownInPage = new Map<SelectionSetNode, Weight>();
  const knownElsewhere = new Map<SelectionSetNode, Weight>();

  function pageSize(node: FieldNode, field: Field): number | undefined {
    const parameter = field.args.find(({ name }) => name === 'first');
    if (!parameter) return undefined;
    const argument = node.arguments?.find(({ name }) => name.value === 'first');
    const size =
      (argument && valueFromASTUntyped(argument.value, variables)) ?? parameter.defaultValue;
    return typeof size === 'number' ? Math.max(1, size) : ASSUMED_LENGTH;
  }

  function ofField(node: FieldNode, parent: Type, inPage: boolean): Weight {
    const field = fieldOf(parent, node.name.value);
    if (!field) return { depth: 1, cost: 1 };

    const size = pageSize(node, field);
    const isList = isListType(getNullableType(field.type));
    // The `first` of a page has already counted the items that it holds.
    const length = size ?? (isList && !inPage ? ASSUMED_LENGTH : 1);
    const isPage = size !== undefined && !isList;
    const below = node.selectionSet
      ? ofSelections(node.selectionSet, getNamedType(field.type), isPage)
      : NOTHING;
    const own = parent === root ? ROOT_COST : size === undefined ? 1 : PAGE_COST;
    return { depth: 1 + below.depth, cost: own + length * below.cost };
  }

  function ofSelections(set: SelectionSetNode, parent: Type, inPage: boolean): Weight {
    const known = inPage ? knownInPage : knownElsewhere;
    const remembered = known.get(set);
    if (remembered) return remembered;

    let depth = 0;
    let common = 0;
    // A value has one type, so of the fragments on narrower types only the dearest counts.
    const byType = new Map<Type, number>();
    for (const node of set.selections) {
      let type = parent;
      let weight = NOTHING;
      if (node.kind === Kind.FIELD) {
        weight = ofField(node, parent, inPage);
      } else {
        const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
        if (fragment?.typeCondition) type = schema.getType(fragment.typeCondition.name.value);
        if (fragment) weight = ofSelections(fragment.selectionSet, type, inPage);
      }
      depth = Math.max(depth, weight.depth);
      if (type === parent || !isObjectType(type)) common += weight.cost;
      else byType.set(type, (byType.get(type) ?? 0) + weight.cost);
    }
    const weight = { depth, cost: common + Math.max(0, ...byType.values()) };
    known.set(set, weight);
    return weight;
  }

  return ofSelections(operation.selectionSet, root, false);
}
