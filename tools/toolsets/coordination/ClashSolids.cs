using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Architecture;
using Autodesk.Revit.DB.Mechanical;

namespace RevitMcp
{
    // Measures pairs of elements on their solids.
    static class ClashSolids
    {
        public static object Run(Job job) => Slices.Run(job, slices => Parts(job.Document, job.Request, slices));

        static IEnumerable<object> Parts(Document host, Data request, Slices slices)
        {
            var models = request["links"].Items.ConvertAll(link => ClashContext.Model(host, link));
            var bodies = request["elements"].Items
                .ConvertAll(one => new Lazy<Body>(() => new Body(models[one[0].Int], one[1].Long)));
            double clearance = request["clearanceMm"].Number / Measure.MmPerFoot;
            var all = request["pairs"].Items.Select(pair => Result(bodies[pair[0].Int], bodies[pair[1].Int], clearance));
            foreach (object results in slices.InLists(all))
            {
                var notSolid = Enumerable.Range(0, bodies.Count)
                    .Where(index => bodies[index].IsValueCreated && !bodies[index].Value.IsSolid).ToList();
                yield return new { results, notSolid };
            }
        }

        // False if they are apart.
        static object Result(Lazy<Body> a, Lazy<Body> b, double clearance)
        {
            try
            {
                return Compare(a.Value, b.Value, clearance) ?? false;
            }
            catch (Autodesk.Revit.Exceptions.ApplicationException)
            {
                return "undecided"; // As on faces that nearly coincide.
            }
        }

        static object Compare(Body a, Body b, double clearance)
        {
            var overlaps = (
                from one in a.Solids
                from other in b.Solids
                let shared = Shared(one, other)
                where shared != null
                select Overlap(shared, one, other)).ToList();
            if (overlaps.Count > 0)
            {
                return new { overlaps };
            }
            // Revit cannot measure between solids. If they are near, each reaches into the other's grown box.
            Solid Reach(Body from, Body into)
            {
                Solid zone = from.GrownBox(clearance);
                return into.Solids.Select(solid => Shared(solid, zone)).FirstOrDefault(shared => shared != null);
            }
            return clearance > 0 && a.Solids.Count > 0 && b.Solids.Count > 0
                && Reach(a, b) is Solid ofB && Reach(b, a) is Solid ofA
                ? new { nearAt = Measure.Mm((ofA.ComputeCentroid() + ofB.ComputeCentroid()) / 2), heightsMm = Heights(Body.Points(ofA).Concat(Body.Points(ofB))) }
                : null;
        }

        static double[] Heights(IEnumerable<XYZ> points)
        {
            var heights = points.Select(point => Math.Round(point.Z * Measure.MmPerFoot, 1)).ToList();
            return new[] { heights.Min(), heights.Max() };
        }

        static Solid Shared(Solid one, Solid other)
        {
            Solid shared = BooleanOperationsUtils.ExecuteBooleanOperation(one, other, BooleanOperationsType.Intersect);
            return shared != null && shared.Volume > Body.LeastVolume ? shared : null;
        }

        // `widths` has, across each flat face of the overlap, its own width and that of the thinner solid.
        static object Overlap(Solid shared, Solid one, Solid other)
        {
            var normals = shared.Faces.OfType<PlanarFace>().Select(face => face.FaceNormal).ToList();
            var directions = normals.Count > 0 ? normals : new List<XYZ> { XYZ.BasisX, XYZ.BasisY, XYZ.BasisZ };
            var points = new[] { shared, one, other }.Select(Body.Points).ToList();
            double Width(int solid, XYZ along) => Measure.MmPerFoot
                * (points[solid].Max(point => point.DotProduct(along)) - points[solid].Min(point => point.DotProduct(along)));
            return new
            {
                volumeM3 = shared.Volume * Math.Pow(Measure.MmPerFoot / 1000, 3),
                at = Measure.Mm(shared.ComputeCentroid()),
                heightsMm = Heights(points[0]),
                widths = directions
                    .Select(along => (Math.Round(Width(0, along), 2), Math.Round(Math.Min(Width(1, along), Width(2, along)), 2)))
                    .Distinct().Select(pair => new[] { pair.Item1, pair.Item2 }).ToList(),
            };
        }

        // An element's solids, in the host's coordinates.
        sealed class Body
        {
            public const double LeastVolume = 1e-8; // Cubic feet: under a third of a cubic millimetre.

            public readonly List<Solid> Solids = new List<Solid>();
            readonly Transform toHost;
            readonly XYZ along;
            bool hasSurfaces;

            public Body(Facts model, long id)
            {
                Element element = Lookup.ById(model.Document, id);
                toHost = model.ToHost;
                along = toHost.OfVector(((element.Location as LocationCurve)?.Curve as Line)?.Direction
                    ?? (element as FamilyInstance)?.GetTransform().BasisX ?? XYZ.BasisX);
                Collect(element switch
                {
                    Room room => room.ClosedShell,
                    Space space => space.ClosedShell,
                    _ => element.get_Geometry(new Options { DetailLevel = ViewDetailLevel.Fine }),
                });
            }

            public bool IsSolid => Solids.Count > 0 && !hasSurfaces;

            public static List<XYZ> Points(Solid solid) =>
                solid.Faces.Cast<Face>().SelectMany(face => face.Triangulate()?.Vertices ?? new List<XYZ>()).ToList();

            // A box that follows the element's own direction, larger by `margin` on every side.
            public Solid GrownBox(double margin)
            {
                XYZ level = XYZ.BasisZ.CrossProduct(along);
                XYZ across = level.GetLength() < 1e-6 ? toHost.BasisY : level.Normalize();
                XYZ[] axes = { along, across, along.CrossProduct(across) };
                var points = Solids.SelectMany(Points).ToList();
                var low = axes.Select(axis => points.Min(point => point.DotProduct(axis)) - margin).ToList();
                var high = axes.Select(axis => points.Max(point => point.DotProduct(axis)) + margin).ToList();
                XYZ Corner(double x, double y) => axes[0] * x + axes[1] * y + axes[2] * low[2];
                XYZ[] corners =
                {
                    Corner(low[0], low[1]), Corner(high[0], low[1]), Corner(high[0], high[1]), Corner(low[0], high[1]),
                };
                var sides = corners.Select((corner, index) => (Curve)Line.CreateBound(corner, corners[(index + 1) % 4]));
                return GeometryCreationUtilities.CreateExtrusionGeometry(
                    new List<CurveLoop> { CurveLoop.Create(sides.ToList()) }, axes[2], high[2] - low[2]);
            }

            void Collect(GeometryElement geometry)
            {
                foreach (GeometryObject part in geometry ?? Enumerable.Empty<GeometryObject>())
                {
                    if (part is GeometryInstance instance)
                    {
                        Collect(instance.GetInstanceGeometry()); // Already in its model's coordinates.
                    }
                    else if (part is Solid solid && solid.Volume > LeastVolume)
                    {
                        Solids.Add(toHost.IsIdentity ? solid : SolidUtils.CreateTransformed(solid, toHost));
                    }
                    else
                    {
                        hasSurfaces |= part is Mesh || part is Solid shell && shell.Faces.Size > 0;
                    }
                }
            }
        }
    }
}
