//go:build unix

package main

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/edgewise/edgewise/internal/testkit"
)

// A serveFunc starts a server on a loopback port, or on any if that is empty, and returns its port.
type serveFunc func(t *testing.T, store, port string) (process, string)

func serveEmbedded(t *testing.T, store, port string) (process, string) {
	p := start(t, "edgewise", "cluster", "serve", "--store", store, "--listen", "127.0.0.1:"+cmp.Or(port, "0"))
	return p, p.await(t, "nats://127.0.0.1:")
}

func serveSeparately(t *testing.T, store, port string) (process, string) {
	p := start(t, testkit.Program(t, "nats-server"), "-js", "-sd", store, "-a", "127.0.0.1", "-p", cmp.Or(port, "-1"))
	return p, p.await(t, "client connections on 127.0.0.1:")
}

func TestTheTotalIsExactThoughWorkersAndTheServerFail(t *testing.T) {
	for name, serve := range map[string]serveFunc{"embedded": serveEmbedded, "separate": serveSeparately} {
		t.Run(name, func(t *testing.T) {
			const lease = time.Second
			store, list := t.TempDir(), filepath.Join(t.TempDir(), "list")
			server, port := serve(t, store, "")
			t.Setenv(serverVariable, "nats://127.0.0.1:"+port)
			if submitted := ask(t, "cluster", "submit", longCount, "--keep-boards", "--lease", lease.String()); submitted.code != 0 {
				t.Fatalf("%+v", submitted)
			}
			var workers [3]process
			for i := range workers {
				workers[i] = start(t, "edgewise", "cluster", "work", "--threads", "1", "--kernel", "go")
				workers[i].await(t, "working on job")
			}
			workers[0].kill()
			_ = workers[1].Process.Signal(syscall.SIGSTOP)
			time.Sleep(3 * lease)
			_ = workers[1].Process.Signal(syscall.SIGCONT)
			server.kill()
			serve(t, store, port)
			requireUnbroken(t, ask(t, "cluster", "status", "--time", "3m", "--list", list), list)
		})
	}
}

func TestAWorkerThatIsToldToLeaveHandsInItsWork(t *testing.T) {
	_, port := serveEmbedded(t, t.TempDir(), "")
	t.Setenv(serverVariable, "nats://127.0.0.1:"+port)
	ask(t, "cluster", "submit", "edge:9x9")
	worker := start(t, "edgewise", "cluster", "work", "--threads", "1")
	worker.await(t, "working on job")
	time.Sleep(time.Second)
	_ = worker.Process.Signal(syscall.SIGTERM)
	if code, status := exitCode(worker.Wait()), ask(t, "cluster", "status"); code != 143 || status.code != 3 || status.Nodes == 0 {
		t.Errorf("the worker exits %d, and leaves %+v", code, status)
	}
}

func TestLoginsAreCheckedAndNeverPrinted(t *testing.T) {
	const admin, worker = "admin:secret-1", "node:secret-2"
	t.Setenv(credentialsVariable, admin+"\r\n"+worker)
	_, port := serveEmbedded(t, t.TempDir(), "")
	t.Setenv(serverVariable, "nats://127.0.0.1:"+port)
	for _, c := range []struct {
		logins, command string
		code            int
		says            string
	}{
		{"", "work", 2, "refuses the login"},
		{"node:secret-3", "work", 2, "refuses the login"},
		{"secret-2", "work", 2, ":1: want USER:PASSWORD"},
		{"", "work --credentials " + worker, 2, "wants a file"},
		{"", "work --server nats://" + worker + "@127.0.0.1:" + port, 2, "may not hold"},
		{worker, "work --help", 0, "--credentials"},
		{worker, "submit edge:5x5", 2, "may not do that"},
		{admin, "submit edge:5x5", 0, ""},
		{worker, "work --idle 1s", 0, "working on job"},
		{worker, "status", 0, "counted"},
	} {
		t.Setenv(credentialsVariable, c.logins)
		output, err := exec.Command("edgewise", strings.Fields("cluster "+c.command)...).CombinedOutput()
		if said := string(output); exitCode(err) != c.code || !strings.Contains(said, c.says) || strings.Contains(said, "secret") {
			t.Errorf("%s: exit code %d: %s", c.command, exitCode(err), said)
		}
	}
}
