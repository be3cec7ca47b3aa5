using System.Collections.Generic;

namespace RevitMcp
{
    // Undoes id_gaps in arguments.py.
    static class IdGaps
    {
        public static List<long> In(Data request)
        {
            long id = 0;
            return request["idGaps"].Items.ConvertAll(gap => id += gap.Long);
        }
    }
}
