namespace RevitMcp
{
    // Reads the parameters that a plan names, or writes a plan.
    static class Plan
    {
        public static object Run(Job job)
        {
            var slots = new Slots(job.Document);
            if (job.Request.Has("targets"))
            {
                Lookup.CheckDocument(job.Document, job.Request["document"].Text);
                return slots.Read(job.Request["targets"].Items);
            }
            slots.Write(job.Request);
            job.ReadBack(() => slots.ReadBack(job.Request));
            return null;
        }
    }
}
