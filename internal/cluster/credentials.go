package cluster

import (
	"io"
	"slices"
	"strings"

	"github.com/edgewise/edgewise/internal/text"
)

// Admin is the user who may submit and cancel. On the embedded server every other user is a worker.
const Admin = "admin"

// A Login is a user and a password. It prints as the user alone.
type Login struct{ user, password string }

func (l Login) String() string { return l.user }

// ReadLogins reads lines of USER:PASSWORD. No error quotes the file.
func ReadLogins(r io.Reader, name string) (logins []Login, _ error) {
	f, err := text.Read(r, name)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(f.Text, "\n") {
		user, password, _ := strings.Cut(line, ":")
		switch login := (Login{strings.TrimSpace(user), strings.TrimSpace(password)}); {
		case strings.TrimSpace(line) == "" || strings.HasPrefix(login.user, "#"):
		case login.user == "" || login.password == "":
			return nil, f.Errorf(i+1, "want USER:PASSWORD")
		case slices.ContainsFunc(logins, func(l Login) bool { return l.user == login.user }):
			return nil, f.Errorf(i+1, "this user has a password already")
		default:
			logins = append(logins, login)
		}
	}
	if len(logins) == 0 {
		return nil, f.Errorf(0, "want a line of USER:PASSWORD")
	}
	return logins, nil
}

// pick returns the first login that is, or is not, the admin's, or else the first of all.
func pick(logins []Login, admin bool) Login {
	return logins[max(0, slices.IndexFunc(logins, func(l Login) bool { return l.user == Admin == admin }))]
}
