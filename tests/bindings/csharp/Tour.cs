// tests/bindings/cpp/tour.cpp in C#. It must print the same lines.

using Wayfare;

static class Tour
{
    static readonly Place west = (2, 14), east = (38, 3);
    static Agent guard, archer, player;

    public static void Run(string[] packs)
    {
        using TileGrid grid = Build(), copy = grid.Copy();
        FindRoutes(copy);
        Ask(grid);

        using var navigator = new Navigator(grid);
        AddKinds(navigator);
        Populate(navigator);
        Play(navigator, 40);
        Look(navigator);
        using Checkpoint checkpoint = navigator.Checkpoint();
        navigator.SetDoorOpen("gate", false);
        navigator.SetPaused(guard, true);
        navigator.SetSpeed(archer, 5);
        navigator.Replan(archer);
        grid.ClearTolls();
        Play(navigator, 20);
        Look(navigator);
        navigator.Rewind(checkpoint);
        Play(navigator, 100);

        using var other = new Navigator(new TileGrid(1, 1), threads: 2);
        other.Restore(navigator.Snapshot());
        Play(other, 20);

        foreach (string pack in packs)
        {
            using Navigator level = Navigator.Load(File.ReadAllBytes(pack));
            for (int frame = 0; frame < 120; ++frame) level.Advance(1.0 / 60);
            Console.WriteLine($"{level.Kinds()[1].Name} {level.StateHash()}");
        }
    }

    static void Say(string label, params object?[] values) =>
        Console.WriteLine(label + string.Concat(values.Select(Convert.ToDouble).Select(
            value => double.IsInfinity(value) ? " none" : $" {(long)Math.Floor(value * 1000 + 0.5)}")));

    static void Say(string label, Place tile) => Say(label, tile.X, tile.Y, tile.Level);

    static void Say(string label, Route route) =>
        Say(label, route.Status == RouteStatus.Found, route.Cost, route.Path.Length, route.Expanded,
            route.Algorithm == Algorithm.AStar);

    static TileGrid Build()
    {
        var grid = new TileGrid(40, 30, 2.5, levels: 2);
        grid.Options = grid.Options with { Rubble = 2 };
        grid.Fill(new(20, 0, 1, 30), TileGrid.Wall);
        grid.Fill(new(0, 14, 40, 2), 1);
        grid.Assign(new(0, 0, 3, 1, 1), [1.5f, 4, 0]);
        grid.FillTolls(new(5, 12, 3, 6), 4);
        grid.SetTolls(new(30, 2, 2, 1), [3, 7.25]);
        grid.SetBreakCost(new(20, 4, 1, 1), 6);
        grid.SetBreakCosts(new(20, 5, 1, 2), [9, 0]);
        grid.SetSight(new(10, 20, 2, 2), Sight.Blocked);
        grid.SetOneWay(new(25, 14, 3, 1), Arrow.East);
        grid.SetLink(new() { Name = "stairs", From = (2, 2), To = (0, 0, 1), Cost = 3 });
        grid.SetLink(new() { Name = "tünnel", From = (18, 28), To = (22, 28), Cost = 9, OneWay = true });
        grid.SetDoor(new() { Name = "gate", Area = new(20, 14, 1, 2), OpeningCost = 40 });
        grid.SetDoor(new() { Name = "hatch", Area = new(30, 20, 1, 3), Timetable = (1, 0.5, 0.25) });

        Say("tiles", grid.Ground((6, 14)), grid.Cost((6, 14)), grid.Toll((31, 2)), grid.BreakCost((20, 5)),
            grid.Sight((10, 20)) == Sight.Blocked, grid.BlocksSight((9, 20)), grid.OneWay((26, 14)) == Arrow.East,
            grid.Ground((1, 0, 1)));
        Link link = grid.Links()[1];
        Say("link", link.To.X, link.Cost, link.OneWay, link.Name == "tünnel");
        Door door = grid.Doors()[1];
        Say("door", door.Area.Height, door.Open, door.Timetable?.ShutFor, door.Timetable?.Offset,
            grid.Doors()[0].OpeningCost, door.Name == "hatch");
        return grid;
    }

    static void FindRoutes(TileGrid grid)
    {
        var weighted = new RouteOptions { Weight = 1.5 };
        Route first = grid.FindPath(west, east, weighted);
        Say("route", first);
        Say("middle", first.Path[9]);
        Say("promise", grid.PromiseOf(weighted));
        ReadOnlySpan<Position> curve = grid.Smooth(first.Path, Smoothing.Bezier, out double cost);
        Say("curve", cost, curve.Length, curve[2].X, curve[2].Y);

        using var search = new Search(grid, new() { Algorithm = Algorithm.Blocks });
        search.Prepare();
        search.Start(west, [east, (1, 0, 1)]);
        while (!search.Advance(50)) { }
        Say("cheapest", search.Result());
        Say("via", search.RouteVia([west, (9, 27), east]));

        ulong version = grid.Version;
        grid.Fill(new(12, 13, 1, 4), TileGrid.Wall);
        Change change = grid.ChangesSince(version)[0];
        Say("edit", change.Area.X, change.Area.Height, change.Cheaper, change.Dearer, grid.PriceSteps(first.Path));
        search.Mend(west, east, first.Path);
        search.Advance();
        Say("mended", search.Result(first));

        using var scheduler = new Scheduler(grid);
        scheduler.Cancel(scheduler.Request(west, east));
        Ticket ticket = scheduler.Request(west, (20, 1), new() { Nearest = true }, Priority.Urgent);
        int frames = 1;
        while (scheduler.Advance(100) > 0) ++frames;
        Say("frames", frames, scheduler.Answered()[0] == ticket);
        Say("nearest", scheduler.Take(ticket)!);

        using var field = new FlowField(grid, Goal.Area(new(30, 25, 2, 2)).Within(1.5));
        bool ready = field.Advance();
        Say("next", field.Step(west).Next);
        var steps = new FieldStep[2];
        field.Steps([west, (20, 1)], steps);
        Say("field", ready, steps[0].Cost, steps[1].Cost);
    }

    static void Ask(TileGrid grid)
    {
        Place[] places = [west, (1, 0, 1), (9, 27)], others = [east, (20, 1)];
        var costs = new double[6];
        grid.RouteCosts(places, others, costs);
        Say("costs", costs[0], costs[3], costs[4]);
        using var search = new RouteCostSearch(grid, others, places);
        int frames = 1;
        while (!search.Advance(200)) ++frames;
        Say("sliced", frames, search.Result()[2]);
        Say("cut off", grid.PlacesCutOff([new(2, 2, 1, 1)], places, others)[0]);
        ReadOnlySpan<ReachedTile> reach = grid.TilesWithin(west, 6);
        Say("reach", reach.Length, reach[^1].Tile.X, reach[^1].Parent.Y, reach[^1].Cost);
        Place[] stops = [.. places];
        grid.BestOrder(east, stops, (2, 3));
        Say("first stop", stops[0]);
        Edge[] roads = grid.Connect(places, out double cost);
        Say("roads", cost, roads.Length, roads[3].From.X, roads[3].To.Y);
        Say("connected", grid.Connected(west, east), grid.Connected(west, (20, 1)));

        var scale = new WorldScale(32, -16, new(8, 100));
        Say("scale", scale.ToMap(new(50, 20)).X, scale.ToWorld(new(3, 2)).Y, scale.TileAt(new(50, 21)).Y);
    }

    static void AddKinds(Navigator navigator)
    {
        using TileGrid first = navigator.Grid(), carts = first.Copy();
        carts.Options = carts.Options with { BodyWidth = 2, WallClearance = 0.5 };
        Say("removed", carts.RemoveLink("stairs"), carts.RemoveDoor("hatch"), carts.RemoveDoor("hatch"),
            carts.SetDoorOpen("gate", true));
        navigator.AddKind(carts);
        navigator.RemoveKind(navigator.AddKind(carts));
        navigator.SetKindSpeed(0, 14);
        navigator.SetBody(1, radius: 0.75, weight: 3);
        navigator.Settings = navigator.Settings with { Weight = 1.25, Steer = true, Budget = 3000 };
        Say("set up", navigator.Kinds().Length, navigator.Kinds()[0].Speed, navigator.Body(1).Radius,
            navigator.Settings.Weight, navigator.Settings.Steer);
    }

    static void Populate(Navigator navigator)
    {
        (guard, archer, player) = (navigator.Add((18, 4), 9), navigator.Add((3, 20), 12), navigator.Add((4, 25), 0));
        navigator.Send(guard, Goal.AnyOf((39, 29), (23, 4)));
        navigator.Give(archer, Order.Follow(guard, 6, sight: true));
        navigator.SetTag(archer, 41);
        navigator.SetDriven(player, true);
        navigator.SendEach([player], [(15, 25)]);
        Agent[] squad = [.. Enumerable.Range(8, 4).Select(x => navigator.Add((x, 8), 10))];
        var box = new Formation { Shape = FormationShape.Box, Facing = (1, 0), Abreast = 2 };
        navigator.Give(squad, Order.GoTogether((14, 22), box));
        navigator.Queue(squad, Order.Patrol(new Place[] { (3, 3), (3, 9) }, 1));
        navigator.Give(navigator.Add((12, 26), 8), Order.Wander(Goal.Tile((12, 26)).Within(3), new[] { player }, 4));
        navigator.Give(navigator.Add((30, 10), 8), Order.Flee(default, 5, new Place[] { (31, 10) }));
        Agent cart = navigator.Add((24, 20), 16, kind: 1);
        navigator.SetAfterwards(cart, Afterwards.Leaves);
        navigator.Send(cart, Goal.Tile((34, 26)).InSight(3));
        navigator.Hold(navigator.Add((16, 16)));
        navigator.Remove(navigator.Add((17, 17)));
        navigator.SetTowns([(5, 5), (35, 25)]);
        navigator.Spawn(3, afterwards: Afterwards.RoamsTowns, seed: 5);
        navigator.Spawn(24, at: (16, 14), scatter: 3, to: east, speed: 20);
        navigator.SetSpawners(new Spawner
        {
            Area = new(24, 8, 2, 3), To = (28, 8), Every = 20, Count = 2, Then = [Order.Go((28, 3))], Total = 9,
            SpeedSpread = 0.25, Seed = 7,
        });
        navigator.RecordTraffic();

        Order[] orders = navigator.Orders(squad[0]);
        Say("orders", orders.Length, orders[0].Goal.Parts()[0].Y, orders[0].Group?.Abreast, orders[0].Group?.Facing.X,
            orders[1].Places.Span[1].Y, orders[1].NextStop, navigator.Orders(archer)[0].Leader == guard,
            navigator.Orders(cart)[0].Goal.Range);
    }

    static void Play(Navigator navigator, int frames)
    {
        double planned = 0, ended = 0, cameAndWent = 0, delays = 0;
        for (int frame = 0; frame < frames; ++frame)
        {
            Position at = navigator.Position(player), next = navigator.NextWaypoint(player);
            Vector2D safe = navigator.SafeVelocity(player, new(next.X - at.X, next.Y - at.Y));
            navigator.Report(player, new(at.X + safe.X / 8, at.Y + safe.Y / 8));
            navigator.Advance(1.0 / 60);
            foreach (AgentEvent one in navigator.Events())
            {
                if (one is { Type: AgentEventType.Planned, Plan.Reason: PlanReason.NewGoal })
                    planned += one.Plan.Cost + one.Plan.Expanded;
                if (one.Type == AgentEventType.SetOff) planned += one.Waited;
                if (one.Type == AgentEventType.Broke) ended += 100 * one.Tile.Y;
                if (one.Outcome == Outcome.Reached) ended += 1 + one.GoalIndex;
            }
            foreach (Newcomer one in navigator.Newcomers()) cameAndWent += 1000 * (one.Spawner + 1);
            foreach (Leaver one in navigator.Leavers()) cameAndWent += one.CostPaid;
            foreach (Holdup one in navigator.Holdups()) delays += one.Lasted + one.Lost + one.Place.X;
            foreach (AgentQueue one in navigator.Queues())
                delays += one.Waiting.Length + one.Lost + one.Passed + one.Place.Y;
        }
        Counts counts = navigator.Counts;
        Say("played", planned, ended, cameAndWent, delays);
        Say("counts", counts.Seconds, counts.Work, counts.Total, counts.Moving, counts.Arrived);
        Console.WriteLine($"hash {navigator.StateHash()}");
    }

    static void Look(Navigator navigator)
    {
        AgentStatus one = navigator.Status(archer);
        Say("archer", one.Location.X, one.Motion.Velocity.Y, one.Tile.Y, one.Speed, one.CostPaid, one.Tag,
            one.Order == OrderType.Follow, one.State == AgentState.Moving, one.Outcome != Outcome.None);
        var both = new AgentStatus[2];
        navigator.Statuses([archer, guard], both);
        one = both[1];
        Say("guard", one.Has(AgentFlags.Paused), one.Has(AgentFlags.Driven), one.Goal.X, one.Breaks?.Y ?? 0);
        ReadOnlySpan<Position> points = navigator.Route(player, out double cost);
        Say("its route", cost, points.Length, points[^1].X, navigator.RouteTiles(player).Length);
        var drawn = new Position[6];
        navigator.Positions(navigator.Agents()[..6], drawn);
        Say("drawn", drawn[5].X, drawn[5].Y);
        Say("found", navigator.AgentsIn(new(0, 0, 20, 30)).Length, navigator.AgentsNear(new(19, 14), 4.5).Length,
            navigator.NearestAgent(new(5, 25)) == player,
            navigator.NearestAgent(new(5, 25), agent => navigator.Status(agent).Tag == 41) == archer,
            navigator.Contains(guard), navigator.HasRoom((16, 16)), navigator.Traffic((19, 14)));
        Spawner spawner = navigator.Spawners()[0];
        Say("spawner", spawner.Area.Height, spawner.Every, spawner.Total, spawner.Sent, spawner.Seed,
            spawner.Then[0].Goal.Parts()[0].Y);
    }
}
