package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/edgewise/edgewise"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/internal/cluster"
	"github.com/edgewise/edgewise/internal/text"
)

func clusterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "cluster", Short: "Spread an edge-matching search over machines", Args: cobra.NoArgs,
		Example: "  edgewise cluster run edge:7x7\n  edgewise cluster serve &\n  edgewise cluster submit pieces.txt\n  edgewise cluster work &\n  edgewise cluster status --wait",
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(serveCommand(), submitCommand(), workCommand(), statusCommand(), jobsCommand(), cancelCommand(), clusterRunCommand())
	return cmd
}

const credentialsVariable, serverVariable, defaultAddress = "EDGEWISE_CREDENTIALS", "EDGEWISE_SERVER", "127.0.0.1:4222"

// addCredentialsFlag returns a function that reads the logins, if there are any.
func addCredentialsFlag(cmd *cobra.Command) func() ([]cluster.Login, error) {
	path := cmd.Flags().String("credentials", "", "read USER:PASSWORD lines from `FILE` (default: the text of $"+credentialsVariable+")")
	return func() ([]cluster.Login, error) {
		switch lines := os.Getenv(credentialsVariable); {
		case *path != "":
			if _, err := os.Stat(*path); err != nil && *path != "-" { // a password may have been typed in its place
				return nil, fmt.Errorf("--credentials wants a file: %w", errors.Unwrap(err))
			}
			return text.Open(*path, cluster.ReadLogins)
		case lines != "":
			return cluster.ReadLogins(strings.NewReader(lines), "$"+credentialsVariable)
		}
		return nil, nil
	}
}

// clientFlags say how to reach a server.
type clientFlags struct {
	opts   cluster.ClientOptions
	logins func() ([]cluster.Login, error)
}

func addClientFlags(cmd *cobra.Command) *clientFlags {
	c := &clientFlags{opts: cluster.ClientOptions{Notice: notify}, logins: addCredentialsFlag(cmd)}
	cmd.Flags().StringVar(&c.opts.URL, "server", "", "the NATS server's `URL` (default: $"+serverVariable+", or nats://"+defaultAddress+")")
	cmd.Flags().StringVar(&c.opts.CA, "tls-ca", "", "trust the certificates in `FILE`")
	return c
}

func (c *clientFlags) with(ctx context.Context, work func(context.Context, *cluster.Client) error) error {
	return untilSignal(ctx, func(ctx context.Context) (err error) {
		c.opts.URL = cmp.Or(c.opts.URL, os.Getenv(serverVariable), "nats://"+defaultAddress)
		if c.opts.Logins, err = c.logins(); err != nil {
			return err
		}
		client, err := cluster.Connect(ctx, c.opts)
		if err != nil {
			return err
		}
		defer client.Close()
		return work(ctx, client)
	})
}

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run the embedded server, and print its URL", Args: takes(0, 0)}
	opts, flags, logins := cluster.ServerOptions{Notice: notify}, cmd.Flags(), addCredentialsFlag(cmd)
	flags.StringVar(&opts.Listen, "listen", defaultAddress, "listen on `HOST:PORT`; beyond loopback that needs TLS and credentials")
	flags.StringVar(&opts.Store, "store", "edgewise-store", "keep the jobs and results in `DIR`, on a local disk")
	flags.StringVar(&opts.Cert, "tls-cert", "", "the server's certificate `FILE`")
	flags.StringVar(&opts.Key, "tls-key", "", "the `FILE` of that certificate's key")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return untilSignal(cmd.Context(), func(ctx context.Context) (err error) {
			if opts.Logins, err = logins(); err != nil {
				return err
			}
			opts.Listen = cmp.Or(opts.Listen, defaultAddress)
			server, err := cluster.Serve(ctx, opts)
			if err != nil {
				return err
			}
			defer server.Close()
			if err := printLines(server.URL()); err != nil {
				return err
			}
			return server.Wait(ctx)
		})
	}
	return cmd
}

func addWorkFlags(cmd *cobra.Command) *cluster.WorkOptions {
	var opts cluster.WorkOptions
	cmd.Flags().IntVar(&opts.Threads, "threads", 0, "use `N` threads (default: all cores)")
	wordVar(cmd, &opts.Kernel, "kernel", kernelUsage)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		return edgewise.Options{Threads: opts.Threads, Kernel: opts.Kernel}.Validate()
	}
	return &opts
}

func workCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "work", Short: "Run a server's tasks until stopped", Args: takes(0, 0)}
	server, opts := addClientFlags(cmd), addWorkFlags(cmd)
	cmd.Flags().DurationVar(&opts.Idle, "idle", 0, "leave once the server has had no tasks for `D`; 0 is never")
	server.opts.Worker = true
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if opts.Idle < 0 {
			return errors.New("--idle cannot be negative")
		}
		return server.with(cmd.Context(), func(ctx context.Context, c *cluster.Client) error { return c.Work(ctx, *opts) })
	}
	return cmd
}

func jobsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "jobs", Short: "List a server's jobs", Args: takes(0, 0)}
	server, asJSON := addClientFlags(cmd), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return server.with(cmd.Context(), func(ctx context.Context, c *cluster.Client) error {
			jobs, err := c.Jobs(ctx)
			if err == nil && *asJSON {
				return printJSON(struct {
					Version int             `json:"version"`
					Jobs    []cluster.Entry `json:"jobs"`
				}{puzzle.FormatVersion, jobs})
			}
			for _, j := range jobs {
				line := fmt.Sprintf("%s  %-5s  %dx%d", j.ID, j.Goal, j.Rows, j.Cols)
				if j.Cancelled {
					line += "  cancelled"
				}
				err = cmp.Or(err, printLines(text.OneLine(line)))
			}
			return err
		})
	}
	return cmd
}

func cancelCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "cancel JOB", Short: "Stop a job; submitting it again goes on from its results", Args: takes(1, 1)}
	server := addClientFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return server.with(cmd.Context(), func(ctx context.Context, c *cluster.Client) error { return c.Cancel(ctx, args[0]) })
	}
	return cmd
}
