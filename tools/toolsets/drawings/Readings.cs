namespace RevitMcp.Steps
{
    // A typed value, which numbers.py sends in each unit that it could be in.
    static class Readings
    {
        // It IsNull if the parameter cannot take the value.
        public static Data For(ParameterFacts parameter, Data numbers) => numbers[
            parameter.IsYesNo ? "yesNo" : parameter.Measure.Unit is string unit && numbers.Has(unit) ? unit : "bare"];
    }
}
