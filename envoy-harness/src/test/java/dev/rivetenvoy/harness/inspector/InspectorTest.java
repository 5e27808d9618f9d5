package dev.rivetenvoy.harness.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.spi.EngineHttp;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.inspector.Shop.Sale;
import dev.rivetenvoy.harness.turns.Waits;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the inspector has beyond the official one, whose routes are in the acceptance suite. */
@RivetTest
class InspectorTest {
    private static final String TOKEN = "the-inspectors-token";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final ShopActor.Faults faults = new ShopActor.Faults();
    private TestHost host;
    private Shop shop;
    private String id;

    @BeforeEach
    void configure(TestHost given) {
        host = given.configure(config -> config.inspectorToken(TOKEN));
    }

    @Test
    void largeCollectionsArePagedAndAPatchNeverDropsWhatItDidNotShow() {
        start();
        shop.fill(1200);
        for (String name : List.of("sales", "stock")) {
            List<Integer> seen = new ArrayList<>();
            for (String from = ""; from != null; ) {
                JsonNode page = get("states/items?limit=500&name=" + name + "&from=" + from);
                page.get("items")
                        .forEach(item -> seen.add(item.at(name.equals("sales") ? "/value/quantity" : "/value/count")
                                .asInt()));
                from = page.get("next").textValue();
            }
            assertThat(seen).isEqualTo(IntStream.range(0, 1200).boxed().toList());
        }

        JsonNode whole = get("state");
        assertThat(whole.at("/state/sales")).hasSize(1000);
        assertThat(whole.get("truncated")).hasToString("{\"stock\":1200,\"sales\":1200}");
        ((ObjectNode) whole.at("/state/settings")).put("owner", "Bob");
        ok("PATCH", "state", whole.toString());
        ((ObjectNode) whole.at("/state/sales/0")).put("item", "other");
        assertThat(refusal(400, "PATCH", "state", whole.toString())).contains("sales has 1200 items");
        assertThat(shop.sales()).hasSize(1200);
        assertThat(shop.settings()).isEqualTo(new Shop.Settings("Bob", ShopActor.ACCOUNT, new BigDecimal("0.20")));
    }

    @Test
    void aPatchThatDoesNotFitChangesNothing() {
        start();
        shop.sell("tea", 1);
        JsonNode before = get("state");
        JsonNode edited = before.deepCopy();
        ((ObjectNode) edited.at("/state/settings")).put("owner", "Bob");
        ((ObjectNode) edited.at("/state/sales/0")).put("quantity", "many");
        assertThat(refusal(400, "PATCH", "state", edited.toString())).contains("sales", "quantity");
        ((ObjectNode) edited.get("state")).remove("sales");
        assertThat(refusal(400, "PATCH", "state", edited.toString())).contains("exactly the members");
        assertThat(refusal(400, "PATCH", "state", "{")).contains("not JSON");
        assertThat(get("state")).isEqualTo(before);
    }

    @Test
    void anItemIsChangedOnlyIfItIsStillWhatWasRead() {
        start();
        shop.sell("tea", 1);
        shop.sell("coffee", 2);
        String removeTea = "{'key':'0','old':{'item':'tea','quantity':1}}";
        ok("PATCH", "states/items?name=sales", removeTea);
        refusal(409, "PATCH", "states/items?name=sales", removeTea);
        ok("PATCH", "states/items?name=sales", "{'key':'1','value':{'item':'cups','quantity':3}}");
        refusal(400, "PATCH", "states/items?name=sales", "{'key':'7','value':{'item':'cups','quantity':3}}");
        String addTea = "{'key':'a/b','value':{'count':1,'price':'2.50'}}";
        ok("PATCH", "states/items?name=stock", addTea);
        refusal(409, "PATCH", "states/items?name=stock", addTea);
        refusal(400, "DELETE", "states?name=settings", "");
        host.crash();
        assertThat(shop.sales()).containsExactly(new Sale("coffee", 2), new Sale("cups", 3));
        assertThat(shop.stock()).isEqualTo(Map.of("a/b", new Shop.Stock(1, new BigDecimal("2.50"))));
        ok("DELETE", "states?name=sales", "");
        assertThat(shop.sales()).isEmpty();
    }

    @Test
    void stateIsReadAndRepairedWhileTheStartFails() {
        start();
        shop.open();
        JsonNode good = get("states/items?name=settings").at("/items/0/value");
        ok("PATCH", "states/items?name=settings", edit(good, ((ObjectNode) good.deepCopy()).put("owner", "")));
        host.sleep(id);

        assertThat(awaitRepairStart()).contains("The shop has no owner");
        int wakes = faults.wakes.get();
        assertThat(get("state").at("/state/sales/1/item").asText()).isEqualTo("coffee");
        assertThat(get("database/rows?table=customers").get("rows")).hasSize(2);
        assertThat(get("queue/messages?name=returns").get("items")).hasSize(1);
        assertThat(refusal(409, "POST", "action/settings", "")).contains("start is failing");
        ObjectNode stored = (ObjectNode) get("states/items?name=settings").at("/items/0/value");
        ObjectNode unfit = stored.deepCopy().put("owner", "Bob").put("account", "none");
        ok("PATCH", "states/items?name=settings", edit(stored, stored.deepCopy().put("owner", "Bob")));
        assertThat(faults.wakes).as("starts of the actor's code").hasValue(wakes);
        host.sleep(id);
        assertThat(shop.settings()).isEqualTo(new Shop.Settings("Bob", ShopActor.ACCOUNT, new BigDecimal("0.20")));

        // With no type to check it against, a repair can be wrong too. The next start then says so.
        faults.failingStarts.set(1);
        host.sleep(id);
        awaitRepairStart();
        ok("PATCH", "states/items?name=settings", edit(stored.put("owner", "Bob"), unfit));
        host.sleep(id);
        assertThat(awaitRepairStart()).contains("account", "does not fit its type");
        ok("DELETE", "states?name=settings", "");
        ok("POST", "restart", "");
        Waits.until(host, () -> send("POST", "action/settings", "").statusCode() == 200);
        assertThat(shop.settings().owner()).isEqualTo("Ann");
        assertThat(shop.sales()).hasSize(2);
    }

    @Test
    void aClientGetsThroughOnceAPassingFaultHasEnded() {
        start();
        faults.failingStarts.set(1);
        host.sleep(id);
        Waits.until(host, () -> {
            host.send(host.request(id, "/"));
            return faults.failingStarts.get() <= 0;
        });
        shop.sell("tea", 1);
        assertThat(shop.sales()).hasSize(1);
    }

    @Test
    void aStartThatHangsCanBeLookedIntoToo() {
        host.configure(config -> config.inspectorToken(TOKEN).startTimeout(Duration.ofSeconds(4)));
        start();
        faults.startHangs = true;
        host.sleep(id);
        assertThat(awaitRepairStart()).contains("did not end within 4000 ms");
    }

    @Test
    void workThatFellDueDuringARepairRunsAfterwardsWithNoCaller() {
        assumeTrue(host.config().platform().isPresent(), "It takes half a minute on a real clock");
        start();
        faults.supplierIsDown = false;
        shop.remindSupplier(5);
        faults.failingStarts.set(1);
        host.sleep(id);
        awaitRepairStart();
        assertThat(faults.supplierHeard).isEmpty();
        Waits.until(host, () -> !faults.supplierHeard.isEmpty());
        assertThat(faults.supplierHeard).containsExactly("reminder");
    }

    @Test
    void durableWorkIsShownAndDeadLettersAreRetried() {
        start();
        shop.open();
        Waits.until(host, () -> get("dead-letters").get("items").size() == 1);
        JsonNode letter = get("dead-letters").at("/items/0");
        assertThat(letter.get("error").asText()).contains("The supplier is down");
        assertThat(letter.get("arguments")).hasToString("[\"more tea\"]");
        faults.supplierIsDown = false;
        String query = "?id=" + EngineHttp.encode(letter.get("id").asText());
        ok("POST", "dead-letters/retry" + query, "");
        refusal(404, "DELETE", "dead-letters" + query, "");
        Waits.until(host, () -> faults.supplierHeard.equals(List.of("more tea")));

        JsonNode outgoing = get("outbox").at("/items/0");
        assertThat(List.of("receiver", "key", "action", "arguments").stream()
                        .map(name -> outgoing.get(name).toString()))
                .containsExactly("\"shop\"", "[\"branch\"]", "\"sell\"", "[\"cups\",6]");

        assertThat(ok("POST", "queue", "{'name':'returns','body':{'item':'cups','quantity':2}}")
                        .get("id")
                        .textValue())
                .isEqualTo("2");
        refusal(400, "POST", "queue", "{'name':'returns','body':7}");
        assertThat(get("queue?limit=1").toString())
                .contains("\"size\":2", "\"truncated\":true", "\"name\":\"returns\"");
        assertThat(get("queue/messages?name=returns&offset=1")
                        .at("/items/0/body/item")
                        .asText())
                .isEqualTo("cups");
        ok("DELETE", "queue", "");
        assertThat(get("summary").get("queueSize").asInt()).isZero();

        assertThat(get("workflows").at("/items/0/id").asText()).isEqualTo("order-1042");
        Waits.until(
                host,
                () -> get("workflows/run?key=delivery%2Forder-1042")
                                .get("timeline")
                                .size()
                        == 4);
        JsonNode charge = get("workflows/run?key=delivery%2Forder-1042").at("/timeline/2");
        assertThat(charge.get("attempts").asInt()).isEqualTo(3);
        assertThat(charge.at("/errors/1/error").asText()).contains("The bank timed out");
    }

    @Test
    void sqlKeepsEveryDigitAndEveryColumn() {
        start();
        shop.open();
        JsonNode rows = ok(
                        "POST",
                        "database/execute",
                        JSON.createObjectNode()
                                .put(
                                        "sql",
                                        "SELECT id, ':no' AS id, :b - :a + :b AS n FROM customers WHERE id > :a -- :none")
                                .set(
                                        "properties",
                                        JSON.createObjectNode().put("a", 2).put("b", 10)))
                .get("rows");
        assertThat(rows).hasToString("[{\"id\":9007199254740993,\"id:1\":\":no\",\"n\":18}]");
        ok("POST", "database/execute", "{'sql':'CREATE VIEW broken AS SELECT * FROM absent'}");
        assertThat(get("database/schema").at("/schema/tables").findValuesAsText("records"))
                .containsExactly("0", "2");
    }

    private void start() {
        ActorHandle<Shop> handle = host.register(ShopActor.type(faults).build())
                .actors()
                .directory(Shop.class)
                .getOrCreate("main");
        shop = handle.proxy();
        shop.settings();
        id = handle.id();
    }

    /** Returns why the start failed. The request that causes that start gets a 503. */
    private String awaitRepairStart() {
        Waits.until(host, () -> send("GET", "overview", "").body().contains("\"startFailure\":\""));
        return get("overview").get("startFailure").asText();
    }

    private static String edit(JsonNode old, JsonNode value) {
        return "{'key':'','old':" + old + ",'value':" + value + "}";
    }

    private JsonNode get(String route) {
        return ok("GET", route, "");
    }

    private JsonNode ok(String method, String route, Object body) {
        return answer(200, method, route, body);
    }

    private String refusal(int status, String method, String route, String body) {
        return answer(status, method, route, body).get("message").asText();
    }

    private JsonNode answer(int status, String method, String route, Object body) {
        HttpResponse<String> response = send(method, route, body);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        try {
            return JSON.readTree(response.body());
        } catch (IOException notJson) {
            throw new AssertionError(response.body(), notJson);
        }
    }

    /** In a body that is text, single quotes stand for double ones. */
    private HttpResponse<String> send(String method, String route, Object body) {
        String json = body instanceof String text ? text.replace('\'', '"') : body.toString();
        return host.send(host.request(id, "/")
                .uri(URI.create(host.config().endpoint() + "/gateway/" + id + "/inspector/" + route))
                .header("authorization", "Bearer " + TOKEN)
                .method(method, HttpRequest.BodyPublishers.ofString(json)));
    }
}
