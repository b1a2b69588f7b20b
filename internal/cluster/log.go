package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const sumHeader = "Edgewise-Sum"

func checksum(data []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) }

// publish stores a value as JSON with a checksum. For two minutes the server drops another with the
// same id, unless that is empty.
func publish[T any](ctx context.Context, c *Client, subject, id string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.call(ctx, func(ctx context.Context) error {
		_, err := c.js.PublishMsg(ctx, &nats.Msg{Subject: subject, Data: data, Header: nats.Header{sumHeader: {checksum(data)}}}, jetstream.WithMsgID(id))
		return err
	}, nats.ErrMaxPayload)
}

// decode returns nil for a message that is damaged or is no T.
func decode[T any](header nats.Header, data []byte) *T {
	value := new(T)
	if header.Get(sumHeader) != checksum(data) || json.Unmarshal(data, value) != nil {
		return nil
	}
	return value
}

// A reader goes through the log's messages of some subjects, in order and each once.
type reader[T any] struct {
	subject string
	last    uint64
}

// catchUp hands over those that are new. The value of a damaged one is nil.
func (r *reader[T]) catchUp(ctx context.Context, c *Client, take func(value *T, stored time.Time)) error {
	for {
		var msg *jetstream.RawStreamMsg
		err := c.call(ctx, func(ctx context.Context) (err error) {
			msg, err = c.log.GetMsg(ctx, r.last+1, jetstream.WithGetMsgSubject(r.subject))
			return err
		}, jetstream.ErrMsgNotFound)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		r.last = msg.Sequence
		take(decode[T](msg.Header, msg.Data), msg.Time)
	}
}
