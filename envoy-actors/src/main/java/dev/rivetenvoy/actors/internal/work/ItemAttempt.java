package dev.rivetenvoy.actors.internal.work;

/** An attempt at work that is one item of the index. The work itself may cancel or replace that item. */
abstract class ItemAttempt implements Attempt {
    final WorkIndex index;
    final WorkItem item;

    ItemAttempt(WorkIndex index, WorkItem item) {
        this.index = index;
        this.item = item;
    }

    @Override
    public String workId() {
        return item.id();
    }

    @Override
    public int earlierFailures() {
        return item.failures();
    }

    @Override
    public boolean isPending() {
        return index.current(item).isPresent();
    }

    @Override
    public void finish() {
        index.current(item).ifPresent(index::remove);
    }

    @Override
    public void postpone(long dueMs, int failures) {
        index.current(item).ifPresent(current -> index.replace(current, current.postponed(dueMs, failures)));
    }
}
