package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/edgewise/edgewise/internal/lock"
)

// ServerOptions set up the embedded server.
type ServerOptions struct {
	// Listen is HOST:PORT, where port 0 is any. If it is empty only this process can connect.
	Listen string
	// Store is a folder on a local disk.
	Store string
	// Logins, if there are any, are required of every client.
	Logins    []Login
	Cert, Key string
	Notice    func(string)
}

// A Server is an embedded NATS server with JetStream.
type Server struct {
	nats    *server.Server
	opts    ServerOptions
	fatal   chan error
	release func()
}

// workerRights let a worker take tasks, and read and add to the log. It can remove nothing from it.
func workerRights() *server.Permissions {
	const api = "$JS.API."
	return &server.Permissions{
		Publish: &server.SubjectPermission{Allow: []string{
			taskSubject + ">", resultSubject + ">", boardSubject + ">", "$JS.ACK.>",
			api + "STREAM.INFO." + logStream, api + "STREAM.INFO." + taskStream, api + "STREAM.MSG.GET." + logStream,
			api + "CONSUMER.INFO." + taskStream + "." + consumerName, api + "CONSUMER.MSG.NEXT." + taskStream + "." + consumerName,
		}},
		Subscribe: &server.SubjectPermission{Allow: []string{"_INBOX.>"}},
	}
}

func (o ServerOptions) forNATS() (opts *server.Options, err error) {
	opts = &server.Options{JetStream: true, StoreDir: o.Store, SyncAlways: true, NoSigs: true, DontListen: o.Listen == ""}
	for _, login := range o.Logins {
		user := &server.User{Username: login.user, Password: login.password}
		if opts.Users = append(opts.Users, user); login.user != Admin {
			user.Permissions = workerRights()
		}
	}
	if len(o.Logins) > 0 && !slices.ContainsFunc(o.Logins, func(l Login) bool { return l.user == Admin }) {
		return nil, errors.New("the server's credentials need a line for the user admin")
	}
	if (o.Cert == "") != (o.Key == "") {
		return nil, errors.New("TLS needs both a certificate and its key")
	}
	if o.Cert != "" {
		if opts.TLSConfig, err = server.GenTLSConfig(&server.TLSConfigOpts{CertFile: o.Cert, KeyFile: o.Key}); err != nil {
			return nil, err
		}
	}
	if o.Listen == "" {
		return opts, nil
	}
	address, err := net.ResolveTCPAddr("tcp", o.Listen)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", o.Listen, err)
	}
	if !address.IP.IsLoopback() && (o.Cert == "" || len(o.Logins) == 0) {
		return nil, fmt.Errorf("will not listen on %s, beyond loopback, without both TLS and credentials", o.Listen)
	}
	if opts.Port = cmp.Or(address.Port, server.RANDOM_PORT); address.IP != nil {
		opts.Host = address.IP.String()
	}
	return opts, nil
}

// Serve starts a server, which is ready for workers when it returns.
func Serve(ctx context.Context, o ServerOptions) (*Server, error) {
	opts, err := o.forNATS()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(o.Store, 0o700); err != nil {
		return nil, err
	}
	s := &Server{opts: o, fatal: make(chan error, 1)}
	if s.release, err = lock.Take(filepath.Join(o.Store, "jetstream")); err != nil {
		return nil, err
	}
	if s.nats, err = server.NewServer(opts); err != nil {
		s.release()
		return nil, err
	}
	s.nats.SetLogger(logger{s}, false, false)
	s.nats.Start()
	for err == nil && !s.nats.ReadyForConnections(50*time.Millisecond) {
		select {
		case err = <-s.fatal:
		default:
			err = ctx.Err()
		}
	}
	var c *Client
	if err == nil {
		c, err = s.Connect(ctx)
	}
	if err == nil {
		defer c.Close()
		err = c.setUp(ctx, 0)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Connect returns an admin's client within this process.
func (s *Server) Connect(ctx context.Context) (*Client, error) {
	return Connect(ctx, ClientOptions{Logins: s.opts.Logins, Notice: s.opts.Notice, inProcess: s.nats})
}

// URL is where the server listens.
func (s *Server) URL() string {
	address := s.nats.Addr().(*net.TCPAddr)
	return map[bool]string{false: "nats://", true: "tls://"}[s.opts.Cert != ""] + net.JoinHostPort(address.IP.String(), strconv.Itoa(address.Port))
}

// Wait returns nil when the context ends, or an error as soon as the server can store no more.
func (s *Server) Wait(ctx context.Context) error {
	for ticks := time.Tick(time.Second); s.nats.JetStreamEnabled(); {
		select {
		case <-ctx.Done():
			return nil
		case err := <-s.fatal:
			return err
		case <-ticks:
		}
	}
	return fmt.Errorf("the server can store no more in %s: is its disk full?", s.opts.Store)
}

// Close stops the server.
func (s *Server) Close() {
	s.nats.Shutdown()
	s.nats.WaitForShutdown()
	s.release()
}

// A logger passes on the server's errors and nothing else.
type logger struct{ *Server }

func (logger) Noticef(string, ...any) {}
func (logger) Warnf(string, ...any)   {}
func (logger) Debugf(string, ...any)  {}
func (logger) Tracef(string, ...any)  {}

func (l logger) Errorf(format string, args ...any) { l.opts.Notice(fmt.Sprintf(format, args...)) }

func (l logger) Fatalf(format string, args ...any) {
	select {
	case l.fatal <- errors.New("the server cannot run: " + fmt.Sprintf(format, args...)):
	default:
	}
}
