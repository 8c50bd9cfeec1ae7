package pixels

import "github.com/gamehost/gamehost/internal/base/outfile"

// EncodeScreenshot returns a PNG file that outfile.Screenshot knows as gamehost's own, and so may replace.
func EncodeScreenshot(picture *Image) ([]byte, error) {
	encoded, err := Encode(picture, PNG)
	if err != nil {
		return nil, err
	}
	return outfile.MarkScreenshot(encoded), nil
}
