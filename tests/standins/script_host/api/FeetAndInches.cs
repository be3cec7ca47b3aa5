using System.Globalization;
using System.Numerics;
using System.Text.RegularExpressions;

namespace Autodesk.Revit.DB;

/// <summary>Lengths written as 2' - 10 1/2", to the nearest 32nd of an inch.</summary>
internal static class FeetAndInches
{
    private const long StepsPerInch = 32, StepsPerFoot = 12 * StepsPerInch;

    private static readonly Regex Written = new("""^(?<minus>-)?(?=[\d.])((?<feet>\d*\.?\d+)'[ -]*)?((?<inches>\d*\.?\d+(?![\d/]))? *((?<over>\d+)/(?<under>[1-9]\d*))?")?$""");

    public static string Format(double feet) => $"{Sign(feet)}{Steps(feet) / StepsPerFoot}' - {Inches(Steps(feet) % StepsPerFoot)}";
    public static string FormatAsInches(double feet) => Sign(feet) + Inches(Steps(feet));

    public static bool TryParse(string text, out double feet)
    {
        var match = Written.Match(text.Trim());
        double Part(string name, double absent = 0) => match.Groups[name] is { Success: true } part ? double.Parse(part.Value, CultureInfo.InvariantCulture) : absent;
        feet = (Part("feet") + (Part("inches") + Part("over") / Part("under", 1)) / 12) * (match.Groups["minus"].Success ? -1 : 1);
        return match.Success;
    }

    private static long Steps(double feet) => (long)Math.Round(Math.Abs(feet) * StepsPerFoot);
    private static string Sign(double feet) => feet < 0 && Steps(feet) > 0 ? "-" : "";

    private static string Inches(long steps)
    {
        var (whole, rest) = Math.DivRem(steps, StepsPerInch);
        var common = BigInteger.GreatestCommonDivisor(rest, StepsPerInch);
        return rest == 0 ? $"{whole}\"" : $"{whole} {rest / common}/{StepsPerInch / common}\"";
    }
}
