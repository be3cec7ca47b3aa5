namespace RevitMcp
{
    static class Probe
    {
        public static object Run(Job job) => new
        {
            revitVersion = job.Document.Application.VersionNumber,
            revitBuild = job.Document.Application.VersionBuild,
            document = job.Document.Title,
            wrapped = job.AddinOpenedTransaction
        };
    }
}
