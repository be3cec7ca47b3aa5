using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using RevitMcp.Steps;

namespace RevitMcp
{
    // Runs the steps of a batch, or the one step of a single action. Job owns the transaction,
    // so throwing from here rolls every step back.
    static class StepRunner
    {
        public static object Run(Job job)
        {
            bool inBatch = job.Request["inBatch"].Flag;
            var orders = job.Request["steps"].Items;
            var allIds = inBatch ? new Lazy<HashSet<ElementId>>(() => new HashSet<ElementId>(Facts.AllIds(job.Document))) : null;
            var worksharing = new Worksharing(job);
            var steps = orders.ConvertAll(order => Create(job, order, worksharing, allIds));
            var results = new List<object>();
            int index = 0;
            try
            {
                for (index = 0; index < steps.Count; index++)
                {
                    steps[index].Check();
                }
                for (index = 0; index < steps.Count; index++)
                {
                    results.Add(Perform(job, steps[index], inBatch, orders[index]["preview"].Flag));
                }
            }
            catch (Exception error)
            {
                var refusal = error as ToolFailure;
                var details = new { failedStep = index, results, cause = refusal?.Details };
                throw new ToolFailure(refusal?.Code ?? "revit_error", Failure.Describe(error), details);
            }
            if (job.Request.Has("alsoConfirmed"))
            {
                job.MayDelete = steps.OfType<Deleting>().SelectMany(step => step.Doomed).Select(Ids.Number)
                    .Concat(job.Request["alsoConfirmed"].Items.Select(id => id.Long));
            }
            steps.ForEach(step => step.Expect.RequireAfterCommit(job));
            return results;
        }

        static Step Create(Job job, Data order, Worksharing worksharing, Lazy<HashSet<ElementId>> allIds)
        {
            var type = typeof(Step).Assembly.GetType("RevitMcp.Steps." + order["primitive"].Text, true);
            var step = (Step)Activator.CreateInstance(type);
            step.Job = job;
            step.Request = order["request"];
            step.Worksharing = worksharing;
            step.IdsInBatch = allIds;
            return step;
        }

        // Each step registers one read-back and one after-commit action, so that their results line up.
        static object Perform(Job job, Step step, bool inBatch, bool preview)
        {
            bool readNow = inBatch || preview;
            job.ReadBack(() => readNow ? null : step.ReadBack());
            job.AfterCommit(() => preview ? null : step.AfterCommit());
            return preview ? job.Preview(() => Apply(job, step, readNow)) : Apply(job, step, readNow);
        }

        static object Apply(Job job, Step step, bool readNow)
        {
            object applied = Json.Snapshot(step.Apply());
            job.Document.Regenerate();
            step.Expect.Require();
            return Json.Snapshot(new { applied, after = readNow ? step.ReadBack() : null });
        }
    }
}
