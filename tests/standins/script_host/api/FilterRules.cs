namespace Autodesk.Revit.DB;

public partial class ParameterValueProvider(ElementId parameter)
{
    public ElementId Parameter { get; } = Require.NotNull(parameter);
}

public abstract partial class FilterStringRuleEvaluator(Func<string, string, bool> test)
{
    public bool Evaluate(string lhs, string rhs, bool caseSensitive) => caseSensitive ? test(lhs, rhs) : test(lhs.ToUpperInvariant(), rhs.ToUpperInvariant());
}

public partial class FilterStringEquals() : FilterStringRuleEvaluator((text, wanted) => text == wanted);
public partial class FilterStringContains() : FilterStringRuleEvaluator((text, part) => text.Contains(part));
public partial class FilterStringBeginsWith() : FilterStringRuleEvaluator((text, part) => text.StartsWith(part, StringComparison.Ordinal));
public partial class FilterStringEndsWith() : FilterStringRuleEvaluator((text, part) => text.EndsWith(part, StringComparison.Ordinal));

public abstract partial class FilterNumericRuleEvaluator(params int[] acceptedSigns)
{
    public bool Evaluate(double lhs, double rhs, double epsilon) => acceptedSigns.Contains(Math.Abs(lhs - rhs) <= epsilon ? 0 : Math.Sign(lhs - rhs));
}

public partial class FilterNumericEquals() : FilterNumericRuleEvaluator(0);
public partial class FilterNumericGreater() : FilterNumericRuleEvaluator(1);
public partial class FilterNumericGreaterOrEqual() : FilterNumericRuleEvaluator(0, 1);
public partial class FilterNumericLess() : FilterNumericRuleEvaluator(-1);
public partial class FilterNumericLessOrEqual() : FilterNumericRuleEvaluator(-1, 0);

public partial class FilterStringRule(ParameterValueProvider valueProvider, FilterStringRuleEvaluator evaluator, string ruleString)
    : FilterRule(valueProvider.Parameter, found => evaluator.Evaluate(found.AsString() ?? "", ruleString, false));

public partial class FilterDoubleRule(ParameterValueProvider valueProvider, FilterNumericRuleEvaluator evaluator, double ruleValue, double epsilon)
    : FilterRule(valueProvider.Parameter, found => found.HasValue && evaluator.Evaluate(found.AsDouble(), ruleValue, epsilon));

public partial class FilterIntegerRule(ParameterValueProvider valueProvider, FilterNumericRuleEvaluator evaluator, int ruleValue)
    : FilterRule(valueProvider.Parameter, found => found.HasValue && evaluator.Evaluate(found.AsInteger(), ruleValue, 0));

public partial class FilterElementIdRule(ParameterValueProvider valueProvider, FilterNumericRuleEvaluator evaluator, ElementId ruleValue)
    : FilterRule(valueProvider.Parameter, found => evaluator.Evaluate(found.AsElementId().Value, ruleValue.Value, 0));

public partial class FilterRule
{
    private readonly ElementId parameterId;
    private readonly Func<Parameter, bool> test;

    internal FilterRule(ElementId parameterId, Func<Parameter, bool> test) => (this.parameterId, this.test) = (parameterId, test);

    public bool ElementPasses(Element element) =>
        (element.ParameterById(parameterId.Value) ?? element.ElementType?.ParameterById(parameterId.Value)) is { } parameter && test(parameter);
}

public static partial class ParameterFilterRuleFactory
{
    private const StringComparison AnyCase = StringComparison.OrdinalIgnoreCase;

    public static FilterRule CreateEqualsRule(ElementId parameter, string value) => new(parameter, found => value.Equals(found.AsString() ?? "", AnyCase));
    public static FilterRule CreateEqualsRule(ElementId parameter, int value) => new(parameter, found => found.HasValue && found.AsInteger() == value);
    public static FilterRule CreateEqualsRule(ElementId parameter, ElementId value) => new(parameter, found => found.AsElementId() == value);
    public static FilterRule CreateEqualsRule(ElementId parameter, double value, double epsilon) => new(parameter, found => found.HasValue && Math.Abs(found.AsDouble() - value) <= epsilon);
    public static FilterRule CreateGreaterRule(ElementId parameter, double value, double epsilon) => new(parameter, found => found.HasValue && found.AsDouble() > value + epsilon);
    public static FilterRule CreateLessRule(ElementId parameter, double value, double epsilon) => new(parameter, found => found.HasValue && found.AsDouble() < value - epsilon);
    public static FilterRule CreateContainsRule(ElementId parameter, string value) => new(parameter, found => found.AsString()?.Contains(value, AnyCase) == true);
    public static FilterRule CreateBeginsWithRule(ElementId parameter, string value) => new(parameter, found => found.AsString()?.StartsWith(value, AnyCase) == true);
    public static FilterRule CreateHasValueParameterRule(ElementId parameter) => new(parameter, found => found.HasValue);
    public static FilterRule CreateHasNoValueParameterRule(ElementId parameter) => new(parameter, found => !found.HasValue);
}
