// What is particular to C#: garbage, disposal, exceptions and spans.

using System.Runtime.CompilerServices;
using Wayfare;

static class Checks
{
    public static void Run()
    {
        Action[] all =
        {
            AFrameMakesNoGarbage, AGridOutlivesItsDisposalOrCollectionInANavigator, MisuseThrowsAndNamesItsCause,
            EverySettingIsChangedAndReadBack, WhatIsReadCanBeGivenBack, AListLongerThanItsBufferIsWhole,
        };
        foreach (Action check in all) check();
        Console.WriteLine($"csharp: {all.Length} passed, 0 failed");
    }

    static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds) throw new Exception($"Expected {what}");
    }

    static void Throws<Error>(Action misuse, string words) where Error : Exception
    {
        try
        {
            misuse();
        }
        catch (Error error) when (error.Message.Contains(words))
        {
            return;
        }
        throw new Exception($"Expected an error with \"{words}\"");
    }

    static void AFrameMakesNoGarbage()
    {
        using var grid = new TileGrid(64, 64);
        grid.SetDoor(new Door { Name = "gate", Area = new TileRect(30, 0, 1, 9) });
        using var navigator = new Navigator(grid);
        using var search = new Search(grid);
        using var field = new FlowField(grid, (5, 5));
        navigator.SetSpawners(new Spawner { Area = new TileRect(0, 0, 1, 1), To = (3, 0), Every = 5 });
        navigator.SetKindSpeed(0, 20);
        Agent[] squad = navigator.Spawn(200, afterwards: Afterwards.Roams);
        var (positions, motions, statuses) = (new Position[200], new AgentMotion[200], new AgentStatus[200]);
        var (goals, velocities, steps, tolls) = (new Place[200], new Vector2D[200], new FieldStep[200], new double[9]);
        var (route, checkpoint) = (new Route(), new Checkpoint());
        int seen = 0;

        void Frame(int number)
        {
            Settings settings = navigator.Settings;
            settings.Weight = 1 + number % 2;
            navigator.Settings = settings;
            navigator.SetDoorOpen("gate", number % 2 == 0);
            grid.Set((number % 64, 40), 3);
            grid.SetTolls(new TileRect(9, 9, 3, 3), tolls);
            navigator.SendEach(squad.AsSpan(0, 20), goals.AsSpan(0, 20));
            navigator.Give(squad.AsSpan(20, 5), Order.GoTogether(Goal.Tile((50, 50)).Within(2)));
            navigator.Follow(squad[30], squad[31]);
            navigator.Advance(1.0 / 60);
            navigator.Positions(squad, positions);
            navigator.Motions(squad, motions);
            navigator.Statuses(squad, statuses);
            navigator.ReportEach(squad.AsSpan(40, 5), positions.AsSpan(40, 5));
            navigator.NextWaypoints(squad, positions);
            navigator.SafeVelocities(squad, velocities);
            navigator.Checkpoint(checkpoint);
            search.Start((0, 0), (60, 60));
            search.Advance();
            field.Advance(100);
            field.Steps(goals, steps);
            seen += navigator.Events().Length + navigator.Newcomers().Length + navigator.Leavers().Length +
                navigator.Agents().Length + navigator.AgentsNear(positions[0], 5).Length + navigator.Holdups().Length +
                navigator.Route(squad[0], out _).Length + search.Result(route).Path.Length + navigator.Counts.Total +
                grid.TilesWithin((9, 9), 5).Length + (int)(navigator.StateHash() % 2);
        }

        // The first run makes the buffers as large as the same frames need again.
        using Checkpoint start = navigator.Checkpoint();
        for (int number = 0; number < 60; ++number) Frame(number);
        navigator.Rewind(start);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int number = 0; number < 60; ++number) Frame(number);
        Expect(GC.GetAllocatedBytesForCurrentThread() == before);
        Expect(seen > 120 * 400);
    }

    static void AGridOutlivesItsDisposalOrCollectionInANavigator()
    {
        var grid = new TileGrid(9, 1);
        var navigator = new Navigator(grid);
        int kind = navigator.AddKind(new TileGrid(9, 1, 2));
        grid.Dispose();
        grid.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Agent agent = navigator.Add((0, 0), 100, kind);
        navigator.Send(agent, (8, 0));
        for (int frame = 0; frame < 3; ++frame) navigator.Advance(1);
        Expect(navigator.Status(agent) is { Outcome: Outcome.Reached, CostPaid: 16, Kind: 1 });
        Throws<ObjectDisposedException>(() => grid.Set((0, 0), 1), "TileGrid");
        navigator.Dispose();
        Throws<ObjectDisposedException>(() => navigator.Advance(1), "Navigator");
    }

    static void MisuseThrowsAndNamesItsCause()
    {
        using var navigator = new Navigator(new TileGrid(4, 4));
        Agent[] pair = navigator.Spawn(2);
        ulong before = navigator.StateHash();
        Throws<ArgumentException>(() => new TileGrid(9000, 1), "8192");
        Throws<ArgumentException>(() => Navigator.Load(default), "not a Wayfare pack");
        Throws<ArgumentException>(() => navigator.Send(pair[0], (4, 0)), "off the map");
        Throws<ArgumentException>(() => navigator.Send(pair[0], Goal.AnyOf()), "at least one tile");
        Throws<ArgumentException>(() => navigator.Stop(default), "no such agent");
        Throws<ArgumentException>(() => navigator.Positions(pair, new Position[1]), "room for 2");
        Throws<ArgumentException>(() => navigator.SetSpeeds(pair, new double[1]), "one value for each");
        Throws<ArgumentException>(() => navigator.SetDoorOpen("Tür", true), "\"Tür\"");
        Throws<ArgumentException>(() => navigator.Settings = navigator.Settings with { Weight = -1 }, "0 to 1000");
        Expect(navigator.StateHash() == before);
    }

    static void EverySettingIsChangedAndReadBack()
    {
        using var grid = new TileGrid(4, 4);
        using var navigator = new Navigator(grid);
        Settings usual = navigator.Settings;
        Expect(usual is { Algorithm: Algorithm.Auto, Neighbours: 8, Budget: 80_000, GuideMemory: null });
        var other = new Settings
        {
            Algorithm = Algorithm.AStar, Heuristic = Heuristic.Euclidean, Weight = 2, Weighting = Weighting.Dynamic,
            StrictOrder = true, Diagonals = Diagonals.Loose, DiagonalLength = DiagonalLength.Textbook, Neighbours = 4,
            TurnCost = 0.5, WallClearance = 3, Smoothing = Smoothing.None, Budget = 7, GuideMemory = 9, Crowds = true,
            Congestion = 1.5, Solid = true, Steer = false,
        };
        navigator.Settings = other;
        Expect(navigator.Settings.Equals(other));
        Expect(grid.Options is { Neighbours: 4, DiagonalLength: DiagonalLength.Textbook, TurnCost: 0.5 });
        navigator.Settings = usual;
        Expect(navigator.Settings.Equals(usual));
    }

    static void WhatIsReadCanBeGivenBack()
    {
        using var grid = new TileGrid(9, 9);
        grid.SetLink(new Link { Name = "slide", To = (8, 8), OneWay = true });
        grid.SetDoor(new Door { Name = "gate", Area = new TileRect(4, 0, 1, 2), Timetable = (1, 2, 0) });
        using var navigator = new Navigator(grid);
        Agent wolf = navigator.Add((1, 1)), deer = navigator.Add((5, 5));
        navigator.Give(deer, Order.Flee(new[] { wolf }, 4, new Place[] { (8, 8) }));
        navigator.Follow(wolf, deer);
        var march = Order.GoTogether((2, 2), new Formation { Facing = (0, 1), Offset = (1, 0) });
        navigator.SetSpawners(new Spawner { Area = new TileRect(0, 0, 2, 2), To = (7, 7), Then = new[] { march } });

        ulong before = navigator.StateHash();
        grid.SetLink(grid.Links()[0]);
        grid.SetDoor(grid.Doors()[0]);
        grid.Options = grid.Options;
        navigator.SetSpawners(navigator.Spawners());
        foreach (Agent agent in navigator.Agents()) navigator.Give(agent, navigator.Orders(agent)[0]);
        Expect(navigator.StateHash() == before);
        grid.ClearLinks();
        grid.ClearDoors();
        Expect(grid.Links().Length + grid.Doors().Length == 0);
    }

    static void AListLongerThanItsBufferIsWhole()
    {
        using var grid = new TileGrid(100, 100);
        Expect(grid.TilesWithin((0, 0), 1000).Length == 10_000);
        Expect(grid.FindPath((0, 0), (99, 0)).Path[^1] == (99, 0));
    }
}
