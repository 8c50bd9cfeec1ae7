//go:build e2e

package host_test

import (
	"bufio"
	"context"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/gamehost/gamehost/host"
)

// lossyRelay passes datagrams between a server and one client, and loses the first and a tenth of the rest.
func lossyRelay(t *testing.T, server netip.AddrPort) string {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	go func() {
		var client netip.AddrPort
		random, buffer := rand.New(rand.NewPCG(1, 2)), make([]byte, 4096)
		for first := true; ; first = false {
			size, from, err := conn.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			to := client
			if from != server {
				to, client = server, from
			}
			if !first && random.IntN(10) > 0 {
				_, _ = conn.WriteToUDPAddrPort(buffer[:size], to) // one more loss
			}
		}
	}()
	return conn.LocalAddr().String()
}

// startENet plays testdata/enet, and returns its output.
func startENet(t *testing.T, realLove bool, args ...string) *bufio.Reader {
	ctx, cancel := context.WithTimeout(t.Context(), testTimeout)
	reader, writer, err := os.Pipe()
	must(t, err)
	game, err := host.Open("testdata/enet")
	must(t, err)
	saves, done := t.TempDir(), make(chan struct{})
	t.Cleanup(func() { cancel(); <-done; reader.Close() })
	go func() {
		defer close(done)
		defer writer.Close()
		var err error
		if realLove {
			love := exec.CommandContext(ctx, "love", append([]string{"testdata/enet"}, args...)...)
			love.Stdout, love.Env = writer, append(os.Environ(), "SDL_VIDEODRIVER=dummy", "XDG_DATA_HOME="+saves)
			err = love.Run()
		} else {
			err = game.Run(ctx, host.Options{Headless: true, Args: args, Stdout: writer, SaveDir: saves})
		}
		if err != nil {
			_, _ = io.WriteString(writer, err.Error())
		}
	}()
	return bufio.NewReader(reader)
}

func TestENetTalksToLoveOverALossyLink(t *testing.T) {
	for _, server := range []string{"love", "gamehost"} {
		for _, packing := range []string{"plain", "packed"} {
			t.Run(server+" serves "+packing, func(t *testing.T) {
				t.Parallel()
				served := startENet(t, server == "love", packing)
				line, _ := served.ReadString('\n')
				address, err := netip.ParseAddrPort(strings.TrimSpace(line))
				must(t, err)
				if got, _ := io.ReadAll(startENet(t, server != "love", packing, lossyRelay(t, address))); string(got) != "300 disconnect\n" {
					t.Fatalf("the client said %q", got)
				}
				if got, _ := io.ReadAll(served); string(got) != "connect 41\ndisconnect 42\n" {
					t.Errorf("the server said %q", got)
				}
			})
		}
	}
}
