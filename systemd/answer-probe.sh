#!/bin/sh
# Answers one phone's check for the internet, on standard input and output.
# A phone may leave a Wi-Fi that gives no answer. Any answer but the expected one opens a captive
# portal's browser, which forgets the guest when it closes.
set -eu
read -r _ path _
while read -r header && [ ${#header} -gt 1 ]; do :; done

status='200 OK' type=text/plain
case ${path%%\?*} in
    /hotspot-detect.html | /library/test/success.html)
        type=text/html body='<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>' ;;
    /connecttest.txt) body='Microsoft Connect Test' ;;
    /ncsi.txt) body='Microsoft NCSI' ;;
    *) status='204 No Content' body='' ;; # Android, whose makers each have a path of their own
esac
printf 'HTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %s\r\nConnection: close\r\n\r\n%s' \
    "$status" $type ${#body} "$body"
