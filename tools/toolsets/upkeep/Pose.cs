using System;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Where an element stands and which way it points, to tell whether a transform took effect.
    // A box alone cannot tell: a half turn leaves it as it was.
    sealed class Pose
    {
        const double Near = 1 / Measure.MmPerFoot;
        const double Aligned = 1e-4;

        readonly double[] bounds;
        readonly Curve curve;
        readonly XYZ direction;
        readonly bool located;
        readonly bool? mirrored;

        // In plan its location, or else the middle of its box. Null if it has neither.
        public readonly XYZ Point;

        public Pose(Element element)
        {
            bounds = Facts.Bounds(element)?.Select(mm => mm / Measure.MmPerFoot).ToArray();
            curve = (element as Grid)?.Curve ?? (element.Location as LocationCurve)?.Curve;
            curve = curve?.IsBound == true ? curve.Clone() : null;
            var spot = curve?.Evaluate(0.5, true) ?? (element.Location as LocationPoint)?.Point;
            located = spot != null;
            spot ??= bounds == null ? null : new XYZ(bounds[0] + bounds[3], bounds[1] + bounds[4], 0) / 2;
            Point = spot == null ? null : new XYZ(spot.X, spot.Y, bounds?[2] ?? spot.Z);
            var instance = element as FamilyInstance;
            direction = (curve as Line)?.Direction ?? instance?.FacingOrientation;
            // Revit mirrors other kinds, such as beams and fittings, by turning them.
            bool flips = instance?.Symbol.Family.FamilyPlacementType
                is FamilyPlacementType.OneLevelBased or FamilyPlacementType.OneLevelBasedHosted;
            mirrored = flips && instance.MEPModel?.ConnectorManager == null ? instance.Mirrored : (bool?)null;
        }

        // The middle of a box does not follow a turn.
        public bool CanTell(Transform transform) => located || (Point != null && transform.IsTranslation);

        // Ends the sentence "Element 7 ...", or is null if this is `before`, transformed.
        public string Differs(Pose before, Transform transform)
        {
            if (!before.CanTell(transform))
            {
                return null;
            }
            var wanted = transform.OfPoint(before.Point);
            // Joins stretch a wall along its line, and can hold one side of its box.
            bool there = Point != null && (curve?.Distance(new XYZ(wanted.X, wanted.Y, curve.Evaluate(0.5, true).Z))
                ?? new XYZ(wanted.X, wanted.Y, Point.Z).DistanceTo(Point)) < Near;
            bool level = bounds == null || before.bounds == null || new[] { 2, 5 }
                .Any(side => Math.Abs(bounds[side] - before.bounds[side] - transform.Origin.Z) < Near);
            if (!there || !level)
            {
                return $"is not at [{string.Join(", ", Measure.Mm(wanted).Select(mm => (long)Math.Round(mm)))}] mm";
            }
            if (transform.HasReflection)
            {
                return mirrored != null && mirrored == before.mirrored ? "is not mirrored" : null;
            }
            bool turned = transform.IsTranslation || direction == null || before.direction == null
                || direction.DistanceTo(transform.OfVector(before.direction)) < Aligned;
            return turned ? null : "faces another way";
        }
    }
}
