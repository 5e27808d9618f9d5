package dev.rivetenvoy.examples.orders;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.spring.RivetActor;
import java.util.Map;

@RivetActor(internal = OrderJobs.class)
final class OrderActor implements Order, OrderJobs {
    private final Context context;
    private final OrdersApplication.Terms terms;
    private final State<Stage> stage;

    OrderActor(Context context, OrdersApplication.Terms terms) {
        this.context = context;
        this.terms = terms;
        stage = context.state("stage", Stage.class, Stage.NEW);
    }

    @Override
    public Stage place(String product, int quantity) {
        if (stage.get() != Stage.NEW) {
            return stage.get();
        }
        // Both are saved before the call leaves, so the goods come back even if this host dies in the middle of it.
        stage.set(Stage.RESERVING);
        context.schedule(OrderJobs.class).after(terms.timeToPay(), jobs -> jobs.expire(product));
        boolean reserved = context.actors().getOrCreate(Stock.class, product).reserve(context.id(), quantity);
        // The call gave up the turn, so the order may have expired meanwhile.
        if (stage.get() == Stage.RESERVING) {
            stage.set(reserved ? Stage.AWAITING_PAYMENT : Stage.OUT_OF_STOCK);
        } else {
            expire(product);
        }
        return stage.get();
    }

    @Override
    public Stage pay() {
        if (stage.get() != Stage.AWAITING_PAYMENT && stage.get() != Stage.PAID) {
            throw new UserError("not_payable", "The order is not awaiting payment", Map.of("stage", stage.get()));
        }
        stage.set(Stage.PAID);
        return Stage.PAID;
    }

    @Override
    public Stage stage() {
        return stage.get();
    }

    @Override
    public void expire(String product) {
        if (stage.get() == Stage.PAID || stage.get() == Stage.OUT_OF_STOCK) {
            return;
        }
        stage.set(Stage.EXPIRED);
        // The message is saved with the new stage, and is delivered even if this host dies now.
        context.send(Stock.class, product, stock -> stock.release(context.id()));
    }
}
