package dev.rivetenvoy.harness.probe;

import java.util.List;

/** The typed actor that {@code acceptance/typed-actor.md} describes. */
public interface Room {
    record Info(List<String> key, String topic, String instance) {}

    record Message(int seq, String from, String text, long at) {}

    interface Events {
        void welcome(String name, String topic);

        void message(Message message);

        void shout(String text);

        void whisper(String from, String text);
    }

    Info info();

    Object[] echo(Object... args);

    Message post(String text);

    long visit();

    void shout(String text);

    List<Message> history();

    List<String> members();

    int whisper(String to, String text);

    void remind(long inMs, String text);

    Message announce(String text);

    void refuse(String reason);

    void crash();

    void sleep();
}
