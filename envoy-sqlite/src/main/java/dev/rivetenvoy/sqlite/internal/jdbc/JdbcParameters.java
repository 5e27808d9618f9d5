package dev.rivetenvoy.sqlite.internal.jdbc;

import dev.rivetenvoy.client.spi.value.SqlValues;
import java.io.InputStream;
import java.io.Reader;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.jdbc4.JDBC4PreparedStatement;

/**
 * A statement's parameters. The driver's setters do the work, and their values are kept here, because the driver's own
 * statement is only a stand-in that is closed at once.
 */
abstract class JdbcParameters extends JDBC4PreparedStatement {
    private static final int MAX_PARAMETERS = 32_766;

    private final List<@Nullable Object> values = new ArrayList<>();
    private final BitSet bound = new BitSet();

    JdbcParameters(BlankDatabase blank) throws SQLException {
        super(blank.connection(), "SELECT 1");
        pointer.close();
    }

    /** Returns a copy of the values. */
    final List<@Nullable Object> parameters() throws SQLException {
        if (bound.nextClearBit(0) < values.size()) {
            throw new SQLException("Parameter " + (bound.nextClearBit(0) + 1) + " has no value");
        }
        return new ArrayList<>(values);
    }

    @Override
    protected final void batch(int position, @Nullable Object value) throws SQLException {
        if (position < 1 || position > MAX_PARAMETERS) {
            throw new SQLException("A parameter's position must be from 1 to " + MAX_PARAMETERS + ", not " + position);
        }
        while (values.size() < position) {
            values.add(null);
        }
        values.set(position - 1, value == null ? null : stored(value));
        bound.set(position - 1);
    }

    @Override
    public String getParameterClassName(int position) {
        return Object.class.getName();
    }

    @Override
    public void clearParameters() {
        values.clear();
        bound.clear();
    }

    @Override
    public void setObject(int position, @Nullable Object value) throws SQLException {
        if (value instanceof java.util.Date time) {
            setClockReading(position, time, null);
        } else if (value instanceof InputStream bytes) {
            setBinaryStream(position, bytes);
        } else if (value instanceof Reader text) {
            setCharacterStream(position, text);
        } else if (value instanceof Blob blob) {
            setBinaryStream(position, blob.getBinaryStream());
        } else if (value instanceof Clob clob) {
            setCharacterStream(position, clob.getCharacterStream());
        } else {
            batch(position, value);
        }
    }

    @Override
    public void setObject(int position, @Nullable Object value, SQLType type) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setBlob(int position, @Nullable Blob value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setClob(int position, @Nullable Clob value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setNString(int position, @Nullable String value) throws SQLException {
        setObject(position, value);
    }

    @Override
    public void setDate(int position, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setClockReading(position, value, calendar);
    }

    @Override
    public void setTime(int position, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setClockReading(position, value, calendar);
    }

    @Override
    public void setTimestamp(int position, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setClockReading(position, value, calendar);
    }

    private static @Nullable Object stored(Object value) throws SQLException {
        try {
            return SqlValues.toSql(value);
        } catch (IllegalArgumentException unfit) {
            throw JdbcErrors.translate(unfit);
        }
    }

    private void setClockReading(int position, java.util.@Nullable Date value, @Nullable Calendar calendar)
            throws SQLException {
        batch(
                position,
                value == null ? null : JdbcErrors.checked(() -> JdbcTimes.format(value, JdbcTimes.zoneOf(calendar))));
    }
}
