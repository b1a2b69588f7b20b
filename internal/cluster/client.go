// Package cluster spreads an edge-matching search over machines, through NATS JetStream.
//
// A queue holds tasks, and may lose or repeat them. A log holds jobs, results and boards, and is only
// ever added to. Every answer is worked out from the log alone, where the first sound result of a
// task stands and names the tasks that follow from it.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	logStream, taskStream, consumerName = "EDGEWISE_LOG", "EDGEWISE_TASKS", "workers"
	// A job's ID follows each of these. That of a task then follows in a result's subject.
	jobSubject, resultSubject, boardSubject, taskSubject = "edgewise.job.", "edgewise.result.", "edgewise.board.", "edgewise.task."
)

// ClientOptions say how to reach a server.
type ClientOptions struct {
	URL string
	// CA is a file of the certificates to trust in place of the system's.
	CA     string
	Logins []Login
	// Worker prefers a worker's login to the admin's, and gives a server that is starting some time.
	Worker    bool
	Notice    func(string)
	inProcess nats.InProcessConnProvider
}

// A Client is a connection to a server. It outlasts the server's restarts.
type Client struct {
	conn   *nats.Conn
	js     jetstream.JetStream
	notice func(string)
	// refused ends, with the cause, once the server has denied this user something.
	refused context.Context
	log     jetstream.Stream
}

// Connect logs in to a server.
func Connect(ctx context.Context, o ClientOptions) (*Client, error) {
	if strings.Contains(o.URL, "@") {
		return nil, errors.New("a server's URL may not hold a user or password: give them in a file or the environment")
	}
	refused, refuse := context.WithCancelCause(context.Background())
	c := &Client{notice: o.Notice, refused: refused}
	options := []nats.Option{
		nats.Name("edgewise"), nats.InProcessServer(o.inProcess), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second), nats.PingInterval(20 * time.Second),
		nats.ReconnectHandler(func(*nats.Conn) { o.Notice("the server is back") }),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				o.Notice("the server is out of reach; waiting for it")
			}
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				refuse(fmt.Errorf("this user may not do that (%w)", err))
			}
		}),
		nats.ClosedHandler(func(conn *nats.Conn) { refuse(cmp.Or(conn.LastError(), nats.ErrConnectionClosed)) }),
	}
	if len(o.Logins) > 0 {
		login := pick(o.Logins, !o.Worker)
		options = append(options, nats.UserInfo(login.user, login.password))
	}
	if o.CA != "" {
		options = append(options, nats.RootCAs(o.CA))
	}
	const startingTime = 5 * time.Second
	var err error
	for began := time.Now(); ; {
		c.conn, err = nats.Connect(o.URL, options...)
		if !o.Worker || !errors.Is(err, nats.ErrNoServers) || time.Since(began) > startingTime || !pause(ctx, time.Second/4) {
			break
		}
	}
	if errors.Is(err, nats.ErrAuthorization) {
		return nil, fmt.Errorf("the server at %s refuses the login: the credentials are missing or wrong", o.URL)
	} else if err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", o.URL, err)
	}
	c.js, err = jetstream.New(c.conn)
	return c, err
}

// Close ends the connection.
func (c *Client) Close() { c.conn.Close() }

// pause returns false if the context ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// call repeats a request, which must be safe to repeat, until it succeeds or fails with one of
// some answers. It waits without end for a server that is away, but not for one that is there and
// keeps failing, as it does when its store is full.
func (c *Client) call(ctx context.Context, request func(context.Context) error, answers ...error) error {
	const timeout, patience = 5 * time.Second, 20 * time.Second
	for since, reconnects := time.Now(), c.conn.Stats().Reconnects; ; {
		attempt, cancel := context.WithTimeout(ctx, timeout)
		unhook := context.AfterFunc(c.refused, cancel)
		err := request(attempt)
		unhook()
		cancel()
		for _, answer := range append(answers, nil) {
			if errors.Is(err, answer) {
				return err
			}
		}
		if now := c.conn.Stats().Reconnects; now != reconnects || !c.conn.IsConnected() {
			since, reconnects = time.Now(), now
		}
		switch {
		case c.refused.Err() != nil:
			return context.Cause(c.refused)
		case time.Since(since) > patience:
			return fmt.Errorf("the server's JetStream is off, or its store is full: %w", err)
		case !pause(ctx, time.Second/4):
			return ctx.Err()
		}
	}
}

// setUp makes the streams and the consumer where they are lacking. It sets the lease unless that is 0.
func (c *Client) setUp(ctx context.Context, lease time.Duration) error {
	const defaultLease, mostIdleThreads = time.Minute, 1 << 20
	return c.call(ctx, func(ctx context.Context) error {
		for _, config := range []jetstream.StreamConfig{
			{Name: logStream, Subjects: []string{jobSubject + ">", resultSubject + ">", boardSubject + ">"}, Discard: jetstream.DiscardNew, DenyDelete: true, DenyPurge: true},
			{Name: taskStream, Subjects: []string{taskSubject + ">"}, Discard: jetstream.DiscardNew, Retention: jetstream.WorkQueuePolicy},
		} {
			// One that exists may have been given replicas, and is left as it is.
			_, err := c.js.Stream(ctx, config.Name)
			if errors.Is(err, jetstream.ErrStreamNotFound) {
				_, err = c.js.CreateStream(ctx, config)
			}
			if err != nil {
				return err
			}
		}
		_, err := c.js.Consumer(ctx, taskStream, consumerName)
		if errors.Is(err, jetstream.ErrConsumerNotFound) || err == nil && lease > 0 {
			_, err = c.js.CreateOrUpdateConsumer(ctx, taskStream, jetstream.ConsumerConfig{
				Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: cmp.Or(lease, defaultLease), MaxAckPending: -1, MaxWaiting: mostIdleThreads,
			})
		}
		return err
	})
}

var errNoJobs = errors.New("no job has been submitted to this server")

// open finds the log. It comes before any reading, and before any second thread.
func (c *Client) open(ctx context.Context) error {
	if c.log != nil {
		return nil
	}
	err := c.call(ctx, func(ctx context.Context) (err error) {
		c.log, err = c.js.Stream(ctx, logStream)
		return err
	}, jetstream.ErrStreamNotFound)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return errNoJobs
	}
	return err
}

// queue returns the consumer, with its state as of now.
func (c *Client) queue(ctx context.Context) (queue jetstream.Consumer, err error) {
	err = c.call(ctx, func(ctx context.Context) (err error) {
		queue, err = c.js.Consumer(ctx, taskStream, consumerName)
		return err
	})
	return queue, err
}
