namespace Autodesk.Revit.DB;

public static partial class SpecTypeId
{
    public static ForgeTypeId SectionDimension { get; } = new("autodesk.spec.aec.structural:sectionDimension-2.0.0");
    public static ForgeTypeId HvacRoughness { get; } = new("autodesk.spec.aec.hvac:roughness-2.0.0");
    public static ForgeTypeId SectionArea { get; } = new("autodesk.spec.aec.structural:sectionArea-2.0.0");
    public static ForgeTypeId SectionModulus { get; } = new("autodesk.spec.aec.structural:sectionModulus-2.0.0");
    public static ForgeTypeId PipingVolume { get; } = new("autodesk.spec.aec.piping:volume-2.0.0");
    public static ForgeTypeId SiteAngle { get; } = new("autodesk.spec.aec:siteAngle-2.0.0");
    public static ForgeTypeId Factor { get; } = new("autodesk.spec.aec.hvac:factor-2.0.0");
    public static ForgeTypeId ColorTemperature { get; } = new("autodesk.spec.aec.electrical:colorTemperature-2.0.0");

    /// <summary>The spec whose units this one is measured in.</summary>
    internal static ForgeTypeId DimensionOf(ForgeTypeId spec) =>
        spec == PipeSize || spec == SectionDimension || spec == HvacRoughness ? Length
        : spec == SectionArea ? Area
        : spec == SectionModulus || spec == PipingVolume ? Volume
        : spec == SiteAngle ? Angle
        : spec == Factor ? Number
        : spec == ColorTemperature ? HvacTemperature
        : spec;
}

/// <summary>The further units that real models display. Revit's internal units are SI, with feet for metres.</summary>
public static partial class UnitTypeId
{
    private const double SquareFoot = Foot * Foot, CubicFoot = SquareFoot * Foot;

    // Each in SI units.
    private const double Pound = 0.45359237, PoundForce = 4.4482216152605, Psi = PoundForce * 144 / SquareFoot, InchOfWater = 248.84;
    private const double Btu = 1055.05585262, BtuPerHour = Btu / 3600, Gallon = 0.003785411784, Fahrenheit = 5.0 / 9;

    public static ForgeTypeId FeetFractionalInches { get; }
    public static ForgeTypeId FractionalInches { get; }
    public static ForgeTypeId SlopeDegrees { get; }
    internal static ILookup<ForgeTypeId, ForgeTypeId> BySpec { get; }

    // A constructor runs after every initialiser, so each spec's first unit, its default, stays the metric one.
    static UnitTypeId()
    {
        FeetFractionalInches = Add("feetFractionalInches", SpecTypeId.Length, "", 1);
        FractionalInches = Add("fractionalInches", SpecTypeId.Length, "", 12);
        SlopeDegrees = Add("slopeDegrees", Spec(":slope"), "°", 180 / Math.PI);
        Add("riseDividedBy12Inches", Spec(":slope"), "/ 12\"", 12);
        Add("squareInches", SpecTypeId.Area, "in²", 144);
        Add("cubicInches", SpecTypeId.Volume, "in³", 1728);
        Add("usGallons", SpecTypeId.Volume, "gal", CubicFoot / Gallon);
        Add("degreesMinutes", SpecTypeId.Angle, "", 180 / Math.PI);
        Add("poundsMass", SpecTypeId.Mass, "lbm", 1 / Pound);
        Add("seconds", Spec(":time"), "s", 1);
        Add("milesPerHour", Spec(":speed"), "mph", 3600.0 / 5280);
        Add("kilogramsPerCubicMeter", Spec(":massDensity"), "kg/m³", 1 / CubicFoot);
        Add("poundsMassPerCubicFoot", Spec(":massDensity"), "lb/ft³", 1 / Pound);
        AddHvac();
        AddPiping();
        AddElectrical();
        AddStructural();
        AddEnergy();
        BySpec = Known.ToLookup(unit => unit.Value.Spec, unit => unit.Key);
    }

    private static void AddHvac()
    {
        Add("fahrenheit", SpecTypeId.HvacTemperature, "°F", 1 / Fahrenheit, -459.67);
        Add("cubicFeetPerMinute", SpecTypeId.AirFlow, "CFM", 60);
        Add("litersPerSecondSquareMeter", Spec(".hvac:airFlowDensity"), "L/(s·m²)", Foot * 1000);
        Add("cubicFeetPerMinuteSquareFoot", Spec(".hvac:airFlowDensity"), "CFM/SF", 60);
        Add("feetPerMinute", Spec(".hvac:velocity"), "FPM", 60);
        Add("pascals", Spec(".hvac:pressure"), "Pa", 1 / Foot);
        Add("inchesOfWater60DegreesFahrenheit", Spec(".hvac:pressure"), "in-wg", 1 / Foot / InchOfWater);
        Add("inchesOfWater60DegreesFahrenheitPer100Feet", Spec(".hvac:friction"), "in-wg/100ft", 100 / Foot / InchOfWater);
        Add("britishThermalUnitsPerHour", Spec(".hvac:power"), "Btu/h", SquareFoot / BtuPerHour);
        Add("britishThermalUnitsPerHourSquareFoot", Spec(".hvac:powerDensity"), "Btu/(h·ft²)", SquareFoot / BtuPerHour);
        Add("squareMetersPerKilowatt", Spec(".hvac:areaDividedByHeatingLoad"), "m²/kW", 1000);
        Add("squareFeetPer1000BritishThermalUnitsPerHour", Spec(".hvac:areaDividedByHeatingLoad"), "SF/MBh", 1000 * BtuPerHour / SquareFoot);
        Add("squareFeetPerTonOfRefrigeration", Spec(".hvac:areaDividedByCoolingLoad"), "SF/ton", 12_000 * BtuPerHour / SquareFoot);
    }

    private static void AddPiping()
    {
        Add("usGallonsPerMinute", Spec(".piping:flow"), "GPM", 60 * CubicFoot / Gallon);
        Add("feetPerSecond", Spec(".piping:velocity"), "FPS", 1);
        Add("poundsForcePerSquareInch", Spec(".piping:pressure"), "psi", 1 / Foot / Psi);
        Add("feetOfWater39_2DegreesFahrenheitPer100Feet", Spec(".piping:friction"), "ftH2O/100ft", 100 / Foot / 2988.98);
        Add("pascalSeconds", Spec(".piping:viscosity"), "Pa·s", 1 / Foot);
        Add("centipoises", Spec(".piping:viscosity"), "cP", 1000 / Foot);
    }

    private static void AddElectrical()
    {
        Add("amperes", Spec(".electrical:current"), "A", 1);
        Add("volts", Spec(".electrical:potential"), "V", SquareFoot);
        Add("watts", Spec(".electrical:power"), "W", SquareFoot);
        Add("voltAmperes", Spec(".electrical:apparentPower"), "VA", SquareFoot);
        Add("wattsPerSquareMeter", Spec(".electrical:powerDensity"), "W/m²", 1);
        Add("wattsPerSquareFoot", Spec(".electrical:powerDensity"), "W/ft²", SquareFoot);
        Add("voltAmperesPerSquareFoot", Spec(".electrical:apparentPowerDensity"), "VA/ft²", SquareFoot);
        Add("ohmMeters", Spec(".electrical:resistivity"), "Ω·m", CubicFoot);
        Add("lux", Spec(".electrical:illuminance"), "lx", 1 / SquareFoot);
        Add("footcandles", Spec(".electrical:illuminance"), "fc", 1);
        Add("candelas", Spec(".electrical:luminousIntensity"), "cd", 1);
        Add("lumens", Spec(".electrical:luminousFlux"), "lm", 1);
        Add("lumensPerWatt", Spec(".electrical:efficacy"), "lm/W", 1 / SquareFoot);
    }

    private static void AddStructural()
    {
        Add("kilonewtons", Spec(".structural:force"), "kN", Foot / 1000);
        Add("megapascals", Spec(".structural:stress"), "MPa", 1e-6 / Foot);
        Add("kipsPerSquareInch", Spec(".structural:stress"), "ksi", 1e-3 / Foot / Psi);
        Add("kilonewtonsPerCubicMeter", Spec(".structural:unitWeight"), "kN/m³", 1e-3 / SquareFoot);
        Add("poundsForcePerCubicFoot", Spec(".structural:unitWeight"), "lb/ft³", Foot / PoundForce);
        Add("poundsForcePerFoot", Spec(".structural:weightPerUnitLength"), "lbf/ft", Foot / PoundForce);
        Add("inverseDegreesCelsius", Spec(".structural:thermalExpansionCoefficient"), "1/°C", 1);
        Add("inverseDegreesFahrenheit", Spec(".structural:thermalExpansionCoefficient"), "1/°F", Fahrenheit);
        Add("inchesToTheFourthPower", Spec(".structural:momentOfInertia"), "in⁴", Math.Pow(12, 4));
        Add("inchesToTheSixthPower", Spec(".structural:warpingConstant"), "in⁶", Math.Pow(12, 6));
        Add("squareFeetPerFoot", Spec(".structural:surfaceAreaPerUnitLength"), "ft²/ft", 1);
    }

    private static void AddEnergy()
    {
        const double imperialU = SquareFoot * Fahrenheit / BtuPerHour;
        Add("wattsPerSquareMeterKelvin", Spec(".energy:heatTransferCoefficient"), "W/(m²·K)", 1);
        Add("britishThermalUnitsPerHourSquareFootDegreeFahrenheit", Spec(".energy:heatTransferCoefficient"), "BTU/(h·ft²·°F)", imperialU);
        Add("squareMeterKelvinsPerWatt", Spec(".energy:thermalResistance"), "(m²·K)/W", 1);
        Add("hourSquareFootDegreesFahrenheitPerBritishThermalUnit", Spec(".energy:thermalResistance"), "(h·ft²·°F)/BTU", 1 / imperialU);
        Add("kilojoulesPerSquareMeterKelvin", Spec(".energy:heatCapacityPerArea"), "kJ/(m²·K)", 1e-3);
        Add("britishThermalUnitsPerSquareFootDegreeFahrenheit", Spec(".energy:heatCapacityPerArea"), "BTU/(ft²·°F)", imperialU / 3600);
        Add("wattsPerMeterKelvin", Spec(".energy:thermalConductivity"), "W/(m·K)", Foot);
        Add("britishThermalUnitsPerHourFootDegreeFahrenheit", Spec(".energy:thermalConductivity"), "BTU/(h·ft·°F)", imperialU);
        Add("joulesPerGramDegreeCelsius", Spec(".energy:specificHeat"), "J/(g·°C)", SquareFoot / 1000);
        Add("britishThermalUnitsPerPoundDegreeFahrenheit", Spec(".energy:specificHeat"), "BTU/(lb·°F)", SquareFoot * Pound * Fahrenheit / Btu);
        Add("joulesPerGram", Spec(".energy:specificHeatOfVaporization"), "J/g", SquareFoot / 1000);
        Add("britishThermalUnitsPerPound", Spec(".energy:specificHeatOfVaporization"), "BTU/lb", SquareFoot * Pound / Btu);
        Add("nanogramsPerPascalSecondSquareMeter", Spec(".energy:permeability"), "ng/(Pa·s·m²)", 1e12 / Foot);
        Add("grainsPerHourSquareFootInchMercury", Spec(".energy:permeability"), "gr/(h·ft²·inHg)", 1e12 / Foot / 57.2135);
    }

    private static ForgeTypeId Spec(string name) => new($"autodesk.spec.aec{name}-2.0.0");

    private static ForgeTypeId Add(string name, ForgeTypeId spec, string symbol, double scale, double offset = 0)
    {
        var words = string.Concat(name[1..].Select(letter => char.IsUpper(letter) ? $" {char.ToLowerInvariant(letter)}" : $"{letter}"));
        return Define($"{name}-1.0.1", spec, char.ToUpperInvariant(name[0]) + words, symbol, scale, offset);
    }
}
