package dev.rivetenvoy.protocol;

/** The encoding of commands, events and their checkpoints. */
final class LifecycleCodec {
    private static final Command.StopCause[] STOP_CAUSES = Command.StopCause.values();

    private LifecycleCodec() {}

    static void writeCheckpoint(BareWriter out, Checkpoint checkpoint) {
        out.str(checkpoint.actorId()).u32(checkpoint.generation()).i64(checkpoint.index());
    }

    static Checkpoint readCheckpoint(BareReader in) {
        return new Checkpoint(in.str(), in.u32(), in.i64());
    }

    static void writeEvent(BareWriter out, EventWrapper wrapper) {
        writeCheckpoint(out, wrapper.checkpoint());
        Event event = wrapper.event();
        if (event instanceof Event.SleepIntent) {
            out.tag(0).tag(0);
        } else if (event instanceof Event.StopIntent) {
            out.tag(0).tag(1);
        } else if (event instanceof Event.Running) {
            out.tag(1).tag(0);
        } else if (event instanceof Event.Stopped e) {
            out.tag(1).tag(1).tag(e.ok() ? 0 : 1).optional(e.message(), BareWriter::str);
        } else {
            out.tag(2).optional(((Event.SetAlarm) event).alarmTs(), BareWriter::i64);
        }
    }

    static EventWrapper readEvent(BareReader in) {
        Checkpoint checkpoint = readCheckpoint(in);
        Event event = switch (in.tag("Event", 3)) {
            case 0 -> in.tag("ActorIntent", 2) == 0 ? new Event.SleepIntent() : new Event.StopIntent();
            case 1 ->
                in.tag("ActorState", 2) == 0
                        ? new Event.Running()
                        : new Event.Stopped(in.tag("StopCode", 2) == 0, in.optional(BareReader::str));
            default -> new Event.SetAlarm(in.optional(BareReader::i64));
        };
        return new EventWrapper(checkpoint, event);
    }

    static void writeCommand(BareWriter out, CommandWrapper wrapper) {
        writeCheckpoint(out, wrapper.checkpoint());
        if (wrapper.command() instanceof Command.Start c) {
            out.tag(0)
                    .str(c.name())
                    .optional(c.key(), BareWriter::str)
                    .i64(c.createTs())
                    .optional(c.input(), BareWriter::data)
                    .list(c.hibernatingTunnelIds(), TunnelCodec::writeId)
                    .optional(c.preloadedKv(), KvCodec::writePreloaded);
        } else {
            out.tag(1).tag(((Command.Stop) wrapper.command()).cause().ordinal());
        }
    }

    static CommandWrapper readCommand(BareReader in) {
        Checkpoint checkpoint = readCheckpoint(in);
        Command command = in.tag("Command", 2) == 0
                ? new Command.Start(
                        in.str(),
                        in.optional(BareReader::str),
                        in.i64(),
                        in.optional(BareReader::data),
                        in.list(TunnelCodec::readId),
                        in.optional(KvCodec::readPreloaded))
                : new Command.Stop(STOP_CAUSES[in.tag("StopActorReason", STOP_CAUSES.length)]);
        return new CommandWrapper(checkpoint, command);
    }
}
