// The C interface. A pointer to an array is declared as a reference to its first item.

using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    static class Native
    {
        const string Library = "wayfare";
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        public static void Check(int status)
        {
            const int outOfMemory = 3, internalError = 4;
            if (status == 0) return;
            string message = Marshal.PtrToStringUTF8(wayfare_message());
            throw status switch
            {
                outOfMemory => new OutOfMemoryException(message),
                internalError => new InvalidOperationException(message),
                _ => new ArgumentException(message),
            };
        }

        public static int Number(bool truth) => truth ? 1 : 0;

        public static unsafe nuint SizeOf<T>() where T : unmanaged => (nuint)sizeof(T);

        // basics.h
        [DllImport(Library)] public static extern IntPtr wayfare_message();
        [DllImport(Library)] public static extern IntPtr wayfare_version();

        // grid.h
        [DllImport(Library)] public static extern int wayfare_grid_defaults(out GridOptions options, nuint size);
        [DllImport(Library)] public static extern int wayfare_grid_create(
            int width, int height, in GridOptions options, out ulong grid);
        [DllImport(Library)] public static extern int wayfare_grid_copy(ulong grid, out ulong copy);
        [DllImport(Library)] public static extern int wayfare_grid_destroy(ulong grid);
        [DllImport(Library)] public static extern int wayfare_grid_size(
            ulong grid, out int width, out int height, out int levels);
        [DllImport(Library)] public static extern int wayfare_grid_get_options(
            ulong grid, out GridOptions options, nuint size);
        [DllImport(Library)] public static extern int wayfare_grid_set_options(ulong grid, in GridOptions options);
        [DllImport(Library)] public static extern int wayfare_grid_assign(
            ulong grid, in TileRect area, in float costs, nuint count);
        [DllImport(Library)] public static extern int wayfare_grid_fill_layer(
            ulong grid, TileLayer layer, in TileRect area, double value);
        [DllImport(Library)] public static extern int wayfare_grid_assign_layer(
            ulong grid, TileLayer layer, in TileRect area, in double values, nuint count);
        [DllImport(Library)] public static extern int wayfare_grid_read_layer(
            ulong grid, TileLayer layer, in TileRect area, ref double values, nuint count);
        [DllImport(Library)] public static extern int wayfare_grid_set_links(ulong grid, IntPtr links, nuint count);
        [DllImport(Library)] public static extern int wayfare_grid_set_doors(ulong grid, IntPtr doors, nuint count);
        [DllImport(Library)] public static extern int wayfare_grid_set_link(ulong grid, in NativeLink link);
        [DllImport(Library)] public static extern int wayfare_grid_set_door(ulong grid, in NativeDoor door);
        [DllImport(Library)] public static extern int wayfare_grid_remove_link(
            ulong grid, [MarshalAs(Utf8)] string name, out int found);
        [DllImport(Library)] public static extern int wayfare_grid_remove_door(
            ulong grid, [MarshalAs(Utf8)] string name, out int found);
        [DllImport(Library)] public static extern int wayfare_grid_set_door_open(
            ulong grid, [MarshalAs(Utf8)] string name, int open, out int found);
        [DllImport(Library)] public static extern int wayfare_grid_links(
            ulong grid, ref NativeLink links, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_grid_doors(
            ulong grid, ref NativeDoor doors, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_grid_version(ulong grid, out ulong version);
        [DllImport(Library)] public static extern int wayfare_grid_changes_since(
            ulong grid, ulong version, ref Change changes, nuint capacity, out nuint count);

        // routes.h
        [DllImport(Library)] public static extern int wayfare_route_promise(
            ulong grid, in NativeRouteOptions options, out double bound);
        [DllImport(Library)] public static extern int wayfare_route_find(
            ulong grid, in Place from, in Place to, in NativeRouteOptions options, out ulong route);
        [DllImport(Library)] public static extern int wayfare_route_destroy(ulong route);
        [DllImport(Library)] public static extern int wayfare_route_outcome(
            ulong route, out RouteStatus outcome, out double cost);
        [DllImport(Library)] public static extern int wayfare_route_effort(
            ulong route, out Algorithm algorithm, out long expanded);
        [DllImport(Library)] public static extern int wayfare_route_tiles(
            ulong route, ref Place tiles, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_price_steps(
            ulong grid, in Place path, nuint length, out double cost);
        [DllImport(Library)] public static extern int wayfare_smooth(
            ulong grid, in Place path, nuint length, Smoothing smoothing, out double cost, ref Position points,
            nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_search_create(
            ulong grid, in NativeRouteOptions options, out ulong search);
        [DllImport(Library)] public static extern int wayfare_search_destroy(ulong search);
        [DllImport(Library)] public static extern int wayfare_search_prepare(ulong search, long work, out int ready);
        [DllImport(Library)] public static extern int wayfare_search_start(
            ulong search, in Place from, in Place goals, nuint count);
        [DllImport(Library)] public static extern int wayfare_search_mend(
            ulong search, in Place from, in Place to, in Place path, nuint length);
        [DllImport(Library)] public static extern int wayfare_search_advance(ulong search, long work, out int done);
        [DllImport(Library)] public static extern int wayfare_search_result(ulong search, out ulong route);
        [DllImport(Library)] public static extern int wayfare_search_route_via(
            ulong search, in Place stops, nuint count, out ulong route);
        [DllImport(Library)] public static extern int wayfare_scheduler_create(
            ulong grid, int threads, out ulong scheduler);
        [DllImport(Library)] public static extern int wayfare_scheduler_destroy(ulong scheduler);
        [DllImport(Library)] public static extern int wayfare_scheduler_request(
            ulong scheduler, in Place from, in Place goals, nuint count, in NativeRouteOptions options,
            Priority priority, out Ticket ticket);
        [DllImport(Library)] public static extern int wayfare_scheduler_advance(
            ulong scheduler, long work, out nuint pending);
        [DllImport(Library)] public static extern int wayfare_scheduler_answered(
            ulong scheduler, ref Ticket tickets, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_scheduler_take(
            ulong scheduler, Ticket ticket, out ulong route);
        [DllImport(Library)] public static extern int wayfare_scheduler_cancel(ulong scheduler, Ticket ticket);
        [DllImport(Library)] public static extern int wayfare_field_create(
            ulong grid, in NativeGoal goal, out ulong field);
        [DllImport(Library)] public static extern int wayfare_field_destroy(ulong field);
        [DllImport(Library)] public static extern int wayfare_field_advance(ulong field, long work, out int ready);
        [DllImport(Library)] public static extern int wayfare_field_steps(
            ulong field, in Place tiles, nuint count, ref FieldStep steps);

        // questions.h
        [DllImport(Library)] public static extern int wayfare_grid_connected(
            ulong grid, in Place from, in Place to, out int connected);
        [DllImport(Library)] public static extern int wayfare_route_costs(
            ulong grid, in Place from, nuint rows, in Place to, nuint columns, ref double costs);
        [DllImport(Library)] public static extern int wayfare_cost_search_create(
            ulong grid, in Place from, nuint rows, in Place to, nuint columns, out ulong search);
        [DllImport(Library)] public static extern int wayfare_cost_search_destroy(ulong search);
        [DllImport(Library)] public static extern int wayfare_cost_search_advance(
            ulong search, long work, out int done);
        [DllImport(Library)] public static extern int wayfare_cost_search_result(
            ulong search, ref double costs, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_places_cut_off(
            ulong grid, in TileRect wall, nuint wallCount, in Place from, nuint fromCount, in Place to, nuint toCount,
            ref Place places, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_tiles_within(
            ulong grid, in Place from, double maxCost, ref ReachedTile tiles, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_best_order(
            ulong grid, in Place from, in Place to, ref Place stops, nuint count);
        [DllImport(Library)] public static extern int wayfare_connect(
            ulong grid, in Place places, nuint placeCount, out double cost, ref Edge edges, nuint capacity,
            out nuint count);

        // navigator.h
        [DllImport(Library)] public static extern int wayfare_navigator_defaults(
            out NativeNavigatorOptions options, nuint size);
        [DllImport(Library)] public static extern int wayfare_navigator_create(
            ulong grid, in NativeNavigatorOptions options, out ulong navigator);
        [DllImport(Library)] public static extern int wayfare_navigator_load(
            in byte bytes, nuint size, int threads, out ulong navigator);
        [DllImport(Library)] public static extern int wayfare_navigator_destroy(ulong navigator);
        [DllImport(Library)] public static extern int wayfare_navigator_get(
            ulong navigator, IntPtr name, out double value);
        [DllImport(Library)] public static extern int wayfare_navigator_set_several(
            ulong navigator, in IntPtr names, in double values, nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_add_kind(
            ulong navigator, ulong grid, out int kind);
        [DllImport(Library)] public static extern int wayfare_navigator_grid(ulong navigator, int kind, out ulong grid);
        [DllImport(Library)] public static extern int wayfare_navigator_kinds(
            ulong navigator, ref NativeKind kinds, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_set_kind_speed(
            ulong navigator, int kind, double speed);
        [DllImport(Library)] public static extern int wayfare_navigator_remove_kind(ulong navigator, int kind);
        [DllImport(Library)] public static extern int wayfare_navigator_set_body(
            ulong navigator, int kind, in NativeBody options);
        [DllImport(Library)] public static extern int wayfare_navigator_body(
            ulong navigator, int kind, out NativeBody options, nuint size);
        [DllImport(Library)] public static extern int wayfare_navigator_set_door_open(
            ulong navigator, [MarshalAs(Utf8)] string name, int open);
        [DllImport(Library)] public static extern int wayfare_navigator_advance(ulong navigator, double seconds);
        [DllImport(Library)] public static extern int wayfare_navigator_event_details(
            ulong navigator, nuint size, ref AgentEvent events, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_counts(
            ulong navigator, nuint size, out Counts counts);
        [DllImport(Library)] public static extern int wayfare_navigator_snapshot(
            ulong navigator, int withPlans, ref byte bytes, nuint capacity, out nuint size);
        [DllImport(Library)] public static extern int wayfare_navigator_restore(
            ulong navigator, int withPlans, in byte bytes, nuint size);
        [DllImport(Library)] public static extern int wayfare_navigator_checkpoint(
            ulong navigator, out ulong checkpoint);
        [DllImport(Library)] public static extern int wayfare_navigator_rewind(ulong navigator, ulong checkpoint);
        [DllImport(Library)] public static extern int wayfare_checkpoint_destroy(ulong checkpoint);
        [DllImport(Library)] public static extern int wayfare_navigator_state_hash(ulong navigator, out ulong hash);

        // agents.h
        [DllImport(Library)] public static extern int wayfare_agent_add(
            ulong navigator, int kind, in Place at, double speed, out Agent agent);
        [DllImport(Library)] public static extern int wayfare_agent_remove(ulong navigator, ulong agent);
        [DllImport(Library)] public static extern int wayfare_navigator_contains(
            ulong navigator, ulong agent, out int contains);
        [DllImport(Library)] public static extern int wayfare_navigator_has_room(
            ulong navigator, int kind, in Place tile, out int hasRoom);
        [DllImport(Library)] public static extern int wayfare_agent_set_tag(ulong navigator, ulong agent, ulong tag);
        [DllImport(Library)] public static extern int wayfare_navigator_agents(
            ulong navigator, ref Agent agents, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_agents_in(
            ulong navigator, in TileRect area, ref Agent agents, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_agents_near(
            ulong navigator, in Position place, double distance, ref Agent agents, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_nearest_agent(
            ulong navigator, in Position place, IntPtr suits, IntPtr context, out Agent agent);
        [DllImport(Library)] public static extern int wayfare_navigator_positions(
            ulong navigator, in Agent agents, nuint count, ref Position positions);
        [DllImport(Library)] public static extern int wayfare_navigator_motions(
            ulong navigator, in Agent agents, nuint count, ref AgentMotion motions);
        [DllImport(Library)] public static extern int wayfare_navigator_statuses(
            ulong navigator, in Agent agents, nuint count, nuint size, ref AgentStatus statuses);
        [DllImport(Library)] public static extern int wayfare_agent_route(
            ulong navigator, ulong agent, out double cost, ref Position points, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_agent_route_tiles(
            ulong navigator, ulong agent, ref Place tiles, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_agent_set_paused(
            ulong navigator, ulong agent, int paused);
        [DllImport(Library)] public static extern int wayfare_agent_set_driven(
            ulong navigator, ulong agent, int driven);
        [DllImport(Library)] public static extern int wayfare_navigator_set_speeds(
            ulong navigator, in Agent agents, nuint count, in double speeds);
        [DllImport(Library)] public static extern int wayfare_navigator_report(
            ulong navigator, in Agent agents, nuint count, in Position positions, ref Position landed);
        [DllImport(Library)] public static extern int wayfare_navigator_next_waypoints(
            ulong navigator, in Agent agents, nuint count, ref Position waypoints);
        [DllImport(Library)] public static extern int wayfare_navigator_safe_velocities(
            ulong navigator, in Agent agents, nuint count, in Vector2D wanted, ref Vector2D safe);

        // orders.h
        [DllImport(Library)] public static extern int wayfare_navigator_give(
            ulong navigator, in Agent agents, nuint count, in NativeOrder order);
        [DllImport(Library)] public static extern int wayfare_navigator_queue(
            ulong navigator, in Agent agents, nuint count, in NativeOrder order);
        [DllImport(Library)] public static extern int wayfare_navigator_send(
            ulong navigator, in Agent agents, nuint count, in Place goals, int nearest);
        [DllImport(Library)] public static extern int wayfare_agent_orders(
            ulong navigator, ulong agent, ref NativeOrder orders, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_agent_replan(ulong navigator, ulong agent);

        // stage.h
        [DllImport(Library)] public static extern int wayfare_navigator_spawn(
            ulong navigator, in NativeSpawn options, ref Agent agents, nuint count, out nuint added);
        [DllImport(Library)] public static extern int wayfare_agent_set_afterwards(
            ulong navigator, ulong agent, Afterwards afterwards);
        [DllImport(Library)] public static extern int wayfare_navigator_set_towns(
            ulong navigator, in Place towns, nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_spawners(
            ulong navigator, ref NativeSpawner spawners, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_set_spawners(
            ulong navigator, in NativeSpawner spawners, nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_newcomers(
            ulong navigator, ref Newcomer newcomers, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_leavers(
            ulong navigator, ref Leaver leavers, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_queues(
            ulong navigator, ref NativeQueue queues, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_holdups(
            ulong navigator, ref Holdup holdups, nuint capacity, out nuint count);
        [DllImport(Library)] public static extern int wayfare_navigator_record_traffic(ulong navigator);
        [DllImport(Library)] public static extern int wayfare_navigator_traffic(
            ulong navigator, in Place tile, out double busyness);
    }
}
