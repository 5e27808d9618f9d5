package dev.rivetenvoy.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists a message's tags and fields under the schema's own names, as {@code describe.mjs} does. */
final class SchemaView {
    /** For each member of a union: the schema's tags, and the schema's names for its fields where they differ. */
    private static final Map<String, List<String>> NAMES = """
            ToRivet.Metadata ToRivetMetadata actorNames=prepopulateActorNames
            ToRivet.Events ToRivetEvents
            ToRivet.AckCommands ToRivetAckCommands
            ToRivet.Stopping ToRivetStopping
            ToRivet.Pong ToRivetPong
            ToRivet.Kv ToRivetKvRequest
            ToRivet.Tunnel ToRivetTunnelMessage index=messageIndex
            ToEnvoy.Init ToEnvoyInit lostThresholdMs=envoyLostThreshold stopThresholdMs=actorStopThreshold maxResponseBytes=maxResponsePayloadSize
            ToEnvoy.Commands ToEnvoyCommands
            ToEnvoy.AckEvents ToEnvoyAckEvents
            ToEnvoy.Kv ToEnvoyKvResponse
            ToEnvoy.Tunnel ToEnvoyTunnelMessage index=messageIndex
            ToEnvoy.Ping ToEnvoyPing
            Event.SleepIntent EventActorIntent ActorIntentSleep
            Event.StopIntent EventActorIntent ActorIntentStop
            Event.Running EventActorStateUpdate ActorStateRunning
            Event.Stopped EventActorStateUpdate ActorStateStopped
            Event.SetAlarm EventActorSetAlarm
            Command.Start CommandStartActor
            Command.Stop CommandStopActor
            Command.PreloadedKv requestedKeys=requestedGetKeys
            TunnelUp.ResponseStart ToRivetResponseStart
            TunnelUp.ResponseChunk ToRivetResponseChunk
            TunnelUp.ResponseAbort ToRivetResponseAbort
            TunnelUp.RequestWindow ToRivetRequestBodyWindowUpdate
            TunnelUp.RequestBodyCancel ToRivetRequestBodyCancel
            TunnelUp.SocketOpen ToRivetWebSocketOpen
            TunnelUp.SocketMessage ToRivetWebSocketMessage
            TunnelUp.SocketAck ToRivetWebSocketMessageAck
            TunnelUp.SocketClose ToRivetWebSocketClose
            TunnelDown.RequestStart ToEnvoyRequestStart generation=actorGeneration
            TunnelDown.RequestChunk ToEnvoyRequestChunk
            TunnelDown.RequestAbort ToEnvoyRequestAbort generation=actorGeneration
            TunnelDown.RequestBodyCancel ToEnvoyRequestBodyCancel
            TunnelDown.ResponseWindow ToEnvoyResponseBodyWindowUpdate
            TunnelDown.SocketOpen ToEnvoyWebSocketOpen generation=actorGeneration
            TunnelDown.SocketMessage ToEnvoyWebSocketMessage
            TunnelDown.SocketClose ToEnvoyWebSocketClose
            KvRequest.Get KvGetRequest
            KvRequest.Scan KvListRequest
            KvRequest.Put KvPutRequest
            KvRequest.Delete KvDeleteRequest
            KvRequest.DeleteRange KvDeleteRangeRequest
            KvRequest.Drop KvDropRequest
            KvRequest.All KvListAllQuery
            KvRequest.Range KvListRangeQuery
            KvRequest.Prefix KvListPrefixQuery
            KvResponse.Failure KvErrorResponse
            KvResponse.Got KvGetResponse
            KvResponse.Scanned KvListResponse
            KvResponse.Stored KvPutResponse
            KvResponse.Deleted KvDeleteResponse
            KvResponse.Dropped KvDropResponse
            SqliteRequest.GetPages pageNumbers=pgnos generation=expectedGeneration head=expectedHeadTxid
            SqliteRequest.Commit sizePages=dbSizePages generation=expectedGeneration head=expectedHeadTxid
            SqliteRequest.StageBegin generation=expectedGeneration head=expectedHeadTxid
            SqliteRequest.StageSegment generation=expectedGeneration firstPage=firstPgno
            SqliteRequest.Finalize generation=expectedGeneration sizePages=newDbSizePages firstPages=segmentFirstPgnos
            SqliteRequest.Exec namespace=namespaceId
            SqliteRequest.Execute namespace=namespaceId
            SqliteRequest.ExecuteBatch namespace=namespaceId
            SqliteRequest.DirtyPage number=pgno
            SqliteResponse.FetchedPage number=pgno
            SqliteResponse.Pages head=headTxid
            SqliteResponse.Committed head=headTxid
            SqliteResponse.Finalized head=headTxid
            """.lines()
            .map(line -> List.of(line.split(" ")))
            .collect(Collectors.toMap(row -> row.get(0), row -> row.subList(1, row.size())));

    private static final List<String> EXCHANGES = List.of(
            "GetPages",
            "Commit",
            "CommitStageBegin",
            "CommitStageSegment",
            "CommitFinalize",
            "Exec",
            "Execute",
            "ExecuteBatch");
    private static final HexFormat HEX = HexFormat.of();

    private final List<String> out = new ArrayList<>();

    private SchemaView() {}

    static String of(Object message) throws ReflectiveOperationException {
        SchemaView view = new SchemaView();
        view.add("", message);
        return String.join(" ", view.out);
    }

    private void add(String name, Object value) throws ReflectiveOperationException {
        if (value instanceof List<?> items) {
            out.add("[" + items.size() + "]");
            for (Object item : items) {
                if (name.equals("params") || (name.equals("rows") && !(item instanceof List))) {
                    addSqlValue(item);
                } else {
                    add(name, item);
                }
            }
        } else if (value instanceof Record) {
            addRecord(value);
        } else if (value instanceof Map<?, ?> map) {
            out.add(name);
            map.forEach((key, item) -> out.add(show(key) + ":" + show(item)));
        } else if (name.equals("tunnelId") || name.equals("hibernatingTunnelIds")) {
            String id = HEX.toHexDigits((Long) value);
            out.add("gatewayId=" + id.substring(0, 8) + " requestId=" + id.substring(8));
        } else if (name.equals("ok")) {
            out.add((Boolean) value ? "Ok" : "Error");
        } else if (value instanceof Enum<?> constant) {
            if (!(constant instanceof SqliteKind)) {
                out.add(Stream.of(constant.name().split("_"))
                        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining()));
            }
        } else {
            out.add(name + "=" + show(value));
        }
    }

    private void addRecord(Object value) throws ReflectiveOperationException {
        if (value instanceof ToRivet.Sqlite m) {
            out.add("ToRivetSqlite" + EXCHANGES.get(m.request().kind().ordinal()) + "Request");
        } else if (value instanceof ToEnvoy.Sqlite m) {
            String exchange = "Sqlite" + EXCHANGES.get(m.response().kind().ordinal());
            out.add("ToEnvoy" + exchange + "Response requestId=" + m.requestId());
            out.add(m.response() instanceof SqliteResponse.Failure ? "SqliteErrorResponse" : exchange + "Ok");
            addRecord(m.response());
            return;
        }
        List<String> row = NAMES.getOrDefault(
                value.getClass().getCanonicalName().replace("dev.rivetenvoy.protocol.", ""), List.of());
        row.stream().filter(word -> !word.contains("=")).forEach(out::add);
        for (RecordComponent field : value.getClass().getRecordComponents()) {
            String prefix = field.getName() + "=";
            add(
                    row.stream()
                            .filter(word -> word.startsWith(prefix))
                            .map(word -> word.substring(prefix.length()))
                            .findAny()
                            .orElse(field.getName()),
                    field.getAccessor().invoke(value));
        }
    }

    private void addSqlValue(Object value) {
        if (value == null) {
            out.add("SqliteValueNull");
        } else if (value instanceof Double number) {
            out.add("SqliteValueFloat value="
                    + show(ByteBuffer.allocate(8).putDouble(number).array()));
        } else {
            out.add("SqliteValue" + (value instanceof Long ? "Integer" : value instanceof String ? "Text" : "Blob")
                    + " value=" + show(value));
        }
    }

    private static String show(Object value) {
        if (value instanceof String text) {
            return show(text.getBytes(UTF_8));
        }
        return value instanceof byte[] bytes ? HEX.formatHex(bytes) : String.valueOf(value);
    }
}
