using System;

namespace RevitMcp
{
    // Where every program of ours begins. A routine is a class with a static method Run(Job).
    static class Entry
    {
        public static object Run(Job job)
        {
            OpenDocuments.RequireMeant(job);
            var routine = typeof(Entry).Assembly.GetType("RevitMcp." + job.Request["routine"].Text, true);
            return ((Func<Job, object>)routine.GetMethod("Run").CreateDelegate(typeof(Func<Job, object>)))(job);
        }
    }
}
