package dev.rivetenvoy.client.internal.tunnel;

import dev.rivetenvoy.client.internal.engine.EngineLine;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.TunnelDown;
import dev.rivetenvoy.protocol.TunnelUp;

/** A socket that the engine lists as hibernating, but that has no record. It is closed whenever it shows itself. */
final class ForgottenSocket extends Tunnel {
    ForgottenSocket(long id, ActorTunnels actor) {
        super(id, actor, EngineLine.ENGINE_2);
    }

    @Override
    void serve() {
        send(new TunnelUp.SocketClose(1011, ErrorCodes.WS_NOT_RESTORED, false));
    }

    @Override
    void received(int index, TunnelDown message) {
        if (message instanceof TunnelDown.SocketClose) {
            free();
        } else if (actor.isServing()) {
            serve();
        }
    }

    @Override
    protected boolean sendNext() {
        return false;
    }

    @Override
    void sessionEnded() {}

    @Override
    void cutOff() {
        free();
    }

    @Override
    void drop() {
        free();
    }
}
