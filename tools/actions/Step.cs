using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // One change to the model. The runner finds a step by its class name and calls it inside the open transaction.
    abstract class Step
    {
        public Job Job;
        public Data Request;

        protected Document Document => Job.Document;

        // Makes the change and returns the facts from before it. To refuse, throw ToolFailure.
        public abstract object Apply();

        // Reads the outcome from the model: after the commit for a single action, right after the step in a batch.
        public virtual object ReadBack() => null;

        // Changes what no rollback would restore, such as the selection. Runs only once the whole call has been kept.
        public virtual void AfterCommit()
        {
        }
    }
}
