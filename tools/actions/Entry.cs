namespace RevitMcp
{
    // Planning and changing share most of their code, so they are one program and one upload.
    static class Entry
    {
        public static object Run(Job job)
        {
            if (job.Request.Has("steps"))
            {
                return Runner.Run(job);
            }
            return job.Request.Has("subject") ? Survey.Run(job) : Plan.Run(job);
        }
    }
}
