using System.IO;
using Autodesk.Revit.DB;

namespace ScriptHost;

/// <summary>The unit and the kind of quantity that a dump's display unit, such as SQUARE_FEET, stands for.</summary>
internal static class DumpUnits
{
    private static readonly Dictionary<string, string> OtherNames = new()
    {
        ["FEET_AND_FRACTIONAL_INCHES"] = "feetFractionalInches",
        ["DEGREES_MINUTES_SECONDS"] = "degreesMinutes",
        ["RISE_12_INCHES"] = "riseDividedBy12Inches",
        ["INCHES_OF_WATER"] = "inchesOfWater60DegreesFahrenheit",
        ["INCHES_OF_WATER_PER_100FT"] = "inchesOfWater60DegreesFahrenheitPer100Feet",
        ["FEET_OF_WATER_PER_100FT"] = "feetOfWater39_2DegreesFahrenheitPer100Feet",
        ["SQUARE_FEET_PER_THOUSAND_BRITISH_THERMAL_UNITS_PER_HOUR"] = "squareFeetPer1000BritishThermalUnitsPerHour",
    };

    // A document shows each spec in one unit, so a second unit of the same dimension is another spec.
    private static readonly Dictionary<string, ForgeTypeId> OtherSpecs = new()
    {
        ["FRACTIONAL_INCHES"] = SpecTypeId.PipeSize,
        ["INCHES"] = SpecTypeId.SectionDimension,
        ["FEET"] = SpecTypeId.HvacRoughness,
        ["SQUARE_INCHES"] = SpecTypeId.SectionArea,
        ["CUBIC_INCHES"] = SpecTypeId.SectionModulus,
        ["US_GALLONS"] = SpecTypeId.PipingVolume,
        ["DEGREES_MINUTES_SECONDS"] = SpecTypeId.SiteAngle,
        ["PERCENTAGE"] = SpecTypeId.Factor,
        ["KELVIN"] = SpecTypeId.ColorTemperature,
    };

    public static (ForgeTypeId Spec, ForgeTypeId Unit) Of(string displayUnit)
    {
        var name = OtherNames.GetValueOrDefault(displayUnit) ?? displayUnit.Replace("_", "");
        var unit = UnitTypeId.Known.Keys.FirstOrDefault(known => known.TypeId.Contains($":{name}-", StringComparison.OrdinalIgnoreCase))
            ?? throw new InvalidDataException($"The double has no unit '{displayUnit}'.");
        return (OtherSpecs.GetValueOrDefault(displayUnit) ?? UnitTypeId.Describe(unit).Spec, unit);
    }
}
