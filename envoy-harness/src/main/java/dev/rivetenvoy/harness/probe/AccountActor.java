package dev.rivetenvoy.harness.probe;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.UserError;
import java.util.List;
import java.util.UUID;

final class AccountActor implements Account {
    private record Entry(String ref, long amount) {}

    private final Context context;
    private final State<Long> balance;
    private final String instance = UUID.randomUUID().toString();

    AccountActor(Context context) {
        this.context = context;
        context.sql().migrate("CREATE TABLE entries (ref TEXT, amount INTEGER)");
        balance = context.state("balance", Long.class, 0L);
    }

    @Override
    public long deposit(String ref, long amount) {
        context.sql().execute("INSERT INTO entries VALUES (?, ?)", ref, amount);
        return balance.update(old -> old + amount);
    }

    @Override
    public void depositThenRefuse(String ref, long amount) {
        deposit(ref, amount);
        throw new UserError("refused", "Refused");
    }

    @Override
    public long transfer(String toKey, String ref, long amount) {
        context.send(Account.class, toKey, account -> account.deposit(ref, amount));
        return deposit(ref, -amount);
    }

    @Override
    public void transferThenRefuse(String toKey, String ref, long amount) {
        transfer(toKey, ref, amount);
        throw new UserError("refused", "Refused");
    }

    @Override
    public long balance() {
        return balance.get();
    }

    @Override
    public long ask(String toKey, int times) {
        Account other = context.actors().getOrCreate(Account.class, toKey);
        long answer = 0;
        for (int i = 0; i < times; i++) {
            answer = other.balance();
        }
        return answer;
    }

    @Override
    public Audit audit() {
        List<Entry> entries = context.sql().query(Entry.class, "SELECT ref, amount FROM entries ORDER BY rowid");
        return new Audit(
                balance.get(),
                entries.stream().mapToLong(Entry::amount).sum(),
                entries.stream().map(Entry::ref).toList(),
                instance);
    }

    @Override
    public void sleep() {
        context.sleep();
    }
}
