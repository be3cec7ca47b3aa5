using System.Globalization;

namespace Autodesk.Revit.DB;

public partial class ForgeTypeId(string typeId)
{
    public ForgeTypeId() : this("") { }

    public string TypeId { get; } = typeId;
    private string Unversioned { get; } = typeId.Split('-')[0];

    public bool Empty() => TypeId == "";
    public bool NameEquals(ForgeTypeId other) => Equals(other);
    public override bool Equals(object obj) => obj is ForgeTypeId other && other.Unversioned == Unversioned;
    public override int GetHashCode() => Unversioned.GetHashCode();
    public static bool operator ==(ForgeTypeId lhs, ForgeTypeId rhs) => lhs?.Unversioned == rhs?.Unversioned;
    public static bool operator !=(ForgeTypeId lhs, ForgeTypeId rhs) => !(lhs == rhs);
}

public static partial class SpecTypeId
{
    public static ForgeTypeId Length { get; } = new("autodesk.spec.aec:length-2.0.0");
    public static ForgeTypeId Area { get; } = new("autodesk.spec.aec:area-2.0.0");
    public static ForgeTypeId Volume { get; } = new("autodesk.spec.aec:volume-2.0.0");
    public static ForgeTypeId Angle { get; } = new("autodesk.spec.aec:angle-2.0.0");
    public static ForgeTypeId Number { get; } = new("autodesk.spec.aec:number-2.0.0");
    public static ForgeTypeId Currency { get; } = new("autodesk.spec.measurable:currency-2.0.0");
    public static ForgeTypeId Mass { get; } = new("autodesk.spec.aec.structural:mass-2.0.0");
    public static ForgeTypeId PipeSize { get; } = new("autodesk.spec.aec.piping:pipeSize-2.0.0");
    public static ForgeTypeId AirFlow { get; } = new("autodesk.spec.aec.hvac:airFlow-2.0.0");
    public static ForgeTypeId HvacTemperature { get; } = new("autodesk.spec.aec.hvac:temperature-2.0.0");

    public static partial class String
    {
        public static ForgeTypeId Text { get; } = new("autodesk.spec:spec.string-2.0.0");
        public static ForgeTypeId MultilineText { get; } = new("autodesk.spec.aec:multilineText-2.0.0");
        public static ForgeTypeId Url { get; } = new("autodesk.spec.string:url-2.0.0");
    }

    public static partial class Boolean
    {
        public static ForgeTypeId YesNo { get; } = new("autodesk.spec:spec.bool-1.0.0");
    }

    public static partial class Int
    {
        public static ForgeTypeId Integer { get; } = new("autodesk.spec:spec.int64-2.0.0");
    }

    public static partial class Reference
    {
        public static ForgeTypeId Material { get; } = new("autodesk.spec.aec:material-1.0.0");
    }
}

/// <summary>A value in this unit is the internal value times Scale, plus Offset.</summary>
internal sealed record Unit(ForgeTypeId Spec, string Label, string Symbol, double Scale, double Offset);

public static partial class UnitTypeId
{
    private const double Foot = 0.3048;

    internal static readonly Dictionary<ForgeTypeId, Unit> Known = [];

    public static ForgeTypeId Millimeters { get; } = Define("millimeters-1.0.1", SpecTypeId.Length, "Millimeters", "mm", 304.8);
    public static ForgeTypeId Centimeters { get; } = Define("centimeters-1.0.1", SpecTypeId.Length, "Centimeters", "cm", 30.48);
    public static ForgeTypeId Meters { get; } = Define("meters-1.0.0", SpecTypeId.Length, "Meters", "m", Foot);
    public static ForgeTypeId Feet { get; } = Define("feet-1.0.1", SpecTypeId.Length, "Feet", "ft", 1);
    public static ForgeTypeId Inches { get; } = Define("inches-1.0.1", SpecTypeId.Length, "Inches", "in", 12);
    public static ForgeTypeId SquareMeters { get; } = Define("squareMeters-1.0.1", SpecTypeId.Area, "Square meters", "m²", Foot * Foot);
    public static ForgeTypeId SquareMillimeters { get; } = Define("squareMillimeters-1.0.1", SpecTypeId.Area, "Square millimeters", "mm²", 304.8 * 304.8);
    public static ForgeTypeId SquareFeet { get; } = Define("squareFeet-1.0.1", SpecTypeId.Area, "Square feet", "SF", 1);
    public static ForgeTypeId CubicMeters { get; } = Define("cubicMeters-1.0.1", SpecTypeId.Volume, "Cubic meters", "m³", Foot * Foot * Foot);
    public static ForgeTypeId Liters { get; } = Define("liters-1.0.1", SpecTypeId.Volume, "Liters", "L", Foot * Foot * Foot * 1000);
    public static ForgeTypeId CubicFeet { get; } = Define("cubicFeet-1.0.1", SpecTypeId.Volume, "Cubic feet", "CF", 1);
    public static ForgeTypeId Degrees { get; } = Define("degrees-1.0.1", SpecTypeId.Angle, "Degrees", "°", 180 / Math.PI);
    public static ForgeTypeId Radians { get; } = Define("radians-1.0.0", SpecTypeId.Angle, "Radians", "rad", 1);
    public static ForgeTypeId General { get; } = Define("general-1.0.1", SpecTypeId.Number, "General", "", 1);
    public static ForgeTypeId Fixed { get; } = Define("fixed-1.0.1", SpecTypeId.Number, "Fixed", "", 1);
    public static ForgeTypeId Percentage { get; } = Define("percentage-1.0.1", SpecTypeId.Number, "Percentage", "%", 100);
    public static ForgeTypeId Currency { get; } = Define("currency-1.0.0", SpecTypeId.Currency, "Currency", "", 1);
    public static ForgeTypeId Kilograms { get; } = Define("kilograms-1.0.0", SpecTypeId.Mass, "Kilograms", "kg", 1);
    public static ForgeTypeId LitersPerSecond { get; } = Define("litersPerSecond-1.0.1", SpecTypeId.AirFlow, "Liters per second", "L/s", Foot * Foot * Foot * 1000);
    public static ForgeTypeId Celsius { get; } = Define("celsius-1.0.1", SpecTypeId.HvacTemperature, "Celsius", "°C", 1, -273.15);
    public static ForgeTypeId Kelvin { get; } = Define("kelvin-1.0.0", SpecTypeId.HvacTemperature, "Kelvin", "K", 1);

    internal static Unit Describe(ForgeTypeId unitTypeId) =>
        Known.GetValueOrDefault(Require.NotNull(unitTypeId)) ?? throw new Exceptions.ArgumentException("unitTypeId is not a unit identifier.");

    private static ForgeTypeId Define(string name, ForgeTypeId spec, string label, string symbol, double scale, double offset = 0)
    {
        var id = new ForgeTypeId("autodesk.unit.unit:" + name);
        Known[id] = new Unit(spec, label, symbol, scale, offset);
        return id;
    }
}

public static partial class UnitUtils
{
    public static bool IsUnit(ForgeTypeId unitTypeId) => UnitTypeId.Known.ContainsKey(unitTypeId);
    public static bool IsMeasurableSpec(ForgeTypeId specTypeId) => UnitsOf(Require.NotNull(specTypeId)).Any();
    public static bool IsValidUnit(ForgeTypeId specTypeId, ForgeTypeId unitTypeId) => GetValidUnits(specTypeId).Contains(unitTypeId);

    public static IList<ForgeTypeId> GetValidUnits(ForgeTypeId specTypeId)
    {
        Require.Argument(IsMeasurableSpec(specTypeId), "specTypeId is not a measurable spec identifier.");
        return [.. UnitsOf(specTypeId)];
    }

    public static double ConvertFromInternalUnits(double value, ForgeTypeId unitTypeId)
    {
        Require.Argument(double.IsFinite(value), "The given value for value is not finite.");
        var unit = UnitTypeId.Describe(unitTypeId);
        return (unitTypeId == UnitTypeId.SlopeDegrees ? Math.Atan(value) : value) * unit.Scale + unit.Offset;
    }

    public static double ConvertToInternalUnits(double value, ForgeTypeId unitTypeId)
    {
        Require.Argument(double.IsFinite(value), "The given value for value is not finite.");
        var unit = UnitTypeId.Describe(unitTypeId);
        var unscaled = (value - unit.Offset) / unit.Scale;
        return unitTypeId == UnitTypeId.SlopeDegrees ? Math.Tan(unscaled) : unscaled;
    }

    public static double Convert(double value, ForgeTypeId currentUnitTypeId, ForgeTypeId desiredUnitTypeId)
    {
        Require.Argument(IsValidUnit(UnitTypeId.Describe(currentUnitTypeId).Spec, desiredUnitTypeId), "The units have different dimensions.");
        return ConvertFromInternalUnits(ConvertToInternalUnits(value, currentUnitTypeId), desiredUnitTypeId);
    }

    private static IEnumerable<ForgeTypeId> UnitsOf(ForgeTypeId spec)
    {
        var dimension = SpecTypeId.DimensionOf(spec);
        return UnitTypeId.BySpec[dimension];
    }
}

public partial class FormatOptions(ForgeTypeId unitTypeId)
{
    public FormatOptions() : this(null) { }

    public double Accuracy { get; set; } = unitTypeId == UnitTypeId.Millimeters ? 1 : 0.01;
    public bool UseDefault => unitTypeId == null;
    internal string Symbol => unitTypeId == UnitTypeId.Millimeters ? "" : UnitTypeId.Describe(unitTypeId).Symbol;

    public ForgeTypeId GetUnitTypeId() => unitTypeId ?? throw new Exceptions.InvalidOperationException("UseDefault is true in this FormatOptions.");
    public ForgeTypeId GetSymbolTypeId() => new(Symbol == "" ? "" : "autodesk.unit.symbol:" + Symbol);
    public static IList<ForgeTypeId> GetValidSymbols(ForgeTypeId unitTypeId) => [new(), .. new[] { UnitTypeId.Describe(unitTypeId).Symbol }.Where(symbol => symbol != "").Select(symbol => new ForgeTypeId("autodesk.unit.symbol:" + symbol))];
}

public partial class Units
{
    internal Units() { }

    public DecimalSymbol DecimalSymbol { get; internal set; }
    internal Dictionary<ForgeTypeId, ForgeTypeId> Chosen { get; } = [];

    public FormatOptions GetFormatOptions(ForgeTypeId specTypeId) => new(Chosen.GetValueOrDefault(specTypeId) ?? UnitUtils.GetValidUnits(specTypeId)[0]);
}

public partial class Document
{
    private readonly Units units = new();

    public Units GetUnits() => Loaded().units;
}

public static partial class UnitFormatUtils
{
    public static string Format(Units units, ForgeTypeId specTypeId, double value, bool forEditing)
    {
        var options = units.GetFormatOptions(specTypeId);
        if (options.GetUnitTypeId() == UnitTypeId.FeetFractionalInches)
            return FeetAndInches.Format(value);
        if (options.GetUnitTypeId() == UnitTypeId.FractionalInches)
            return FeetAndInches.FormatAsInches(value);
        var shown = UnitUtils.ConvertFromInternalUnits(value, options.GetUnitTypeId());
        var text = shown.ToString(options.Accuracy == 1 ? "0" : "0.00", CultureInfo.InvariantCulture);
        var gap = options.Symbol is "" or "°" ? "" : " ";
        return (units.DecimalSymbol == DecimalSymbol.Comma ? text.Replace('.', ',') : text) + gap + options.Symbol;
    }

    public static bool TryParse(Units units, ForgeTypeId specTypeId, string stringToParse, out double value)
    {
        if (SpecTypeId.DimensionOf(specTypeId) == SpecTypeId.Length && FeetAndInches.TryParse(stringToParse, out value))
            return true;
        var number = string.Concat(stringToParse.Trim().TakeWhile(letter => char.IsDigit(letter) || "+-.,".Contains(letter)));
        var symbol = stringToParse.Trim()[number.Length..].Trim();
        var unit = symbol == ""
            ? units.GetFormatOptions(specTypeId).GetUnitTypeId()
            : UnitUtils.GetValidUnits(specTypeId).FirstOrDefault(candidate => UnitTypeId.Describe(candidate).Symbol == symbol);
        var parsed = double.TryParse(number.Replace(',', '.'), CultureInfo.InvariantCulture, out var shown) && unit != null;
        value = parsed ? UnitUtils.ConvertToInternalUnits(shown, unit) : 0;
        return parsed;
    }
}
